#ifndef MIEN_SERVER_CLI_SERVER_FLAGS_H_
#define MIEN_SERVER_CLI_SERVER_FLAGS_H_

#include "absl/status/status.h"
#include "server/cli/serve/serve.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}  // namespace CLI

namespace mien {

void AddTickRate(CLI::App& command, int& hz);

// Each flag can also be given as MIEN_ and its name in capitals.
CLI::App* AddFlags(CLI::App* command, ServeOptions& options);
// Sets what neither a flag nor the environment has, from the --config file.
absl::Status ReadConfigFile(CLI::App& command);

}  // namespace mien

#endif  // MIEN_SERVER_CLI_SERVER_FLAGS_H_
