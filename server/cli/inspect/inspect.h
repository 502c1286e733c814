#ifndef MIEN_SERVER_CLI_INSPECT_INSPECT_H_
#define MIEN_SERVER_CLI_INSPECT_INSPECT_H_

#include <string>

#include "absl/status/status.h"

namespace mien {

struct InspectOptions {
  std::string file;
  std::string mapping;
  bool json = false;
};

// Prints what binds on an avatar and what does not, with its clips, or what an
// animation set holds.
absl::Status Inspect(const InspectOptions& options);

}  // namespace mien

#endif  // MIEN_SERVER_CLI_INSPECT_INSPECT_H_
