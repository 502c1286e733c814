#ifndef MIEN_TESTS_SUPPORT_SERVER_PROCESS_H_
#define MIEN_TESTS_SUPPORT_SERVER_PROCESS_H_

#include <string>
#include <utility>
#include <vector>

#include "tests/support/process.h"

namespace mien {

// `mien serve` or `mien demo` on loopback, once it listens.
class ServerProcess : public Process {
 public:
  explicit ServerProcess(std::vector<std::string> arguments = {"serve"},
                         const std::string& grpc_address = "127.0.0.1:0")
      : Process(ListeningOn(grpc_address, std::move(arguments))),
        grpc(WaitForOutput("Listening: gRPC ([^,]+),")),
        http(WaitForOutput("Listening: .* http://(.+)\n")) {}

  // Each is HOST:PORT.
  const std::string grpc;
  const std::string http;

 private:
  static std::vector<std::string> ListeningOn(
      const std::string& grpc_address, std::vector<std::string> arguments) {
    arguments.insert(arguments.end(),
                     {"--grpc", grpc_address, "--http", "127.0.0.1:0"});
    return arguments;
  }
};

}  // namespace mien

#endif  // MIEN_TESTS_SUPPORT_SERVER_PROCESS_H_
