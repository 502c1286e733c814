#ifndef MIEN_TESTS_E2E_SERVER_PROCESS_H_
#define MIEN_TESTS_E2E_SERVER_PROCESS_H_

#include <string>

#include "tests/support/process.h"

namespace mien {

// `mien serve` or `mien demo` on loopback, once it listens.
struct ServerProcess : Process {
  explicit ServerProcess(const std::string& command = "serve",
                         const std::string& grpc = "127.0.0.1:0")
      : Process({command, "--grpc", grpc, "--http", "127.0.0.1:0"}),
        address(WaitForOutput("Listening: gRPC ([^,]+),")) {}

  const std::string address;
};

}  // namespace mien

#endif  // MIEN_TESTS_E2E_SERVER_PROCESS_H_
