#ifndef MIEN_SERVER_CLI_SERVE_SERVE_H_
#define MIEN_SERVER_CLI_SERVE_SERVE_H_

#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace mien {

struct ServeOptions {
  // With port 0 the system picks one.
  std::string grpc_address = "127.0.0.1:50051";
  std::string http_address = "127.0.0.1:8080";
  std::string assets;
  // 0 is one for each core.
  int workers = 0;
  int tick_rate_hz = 30;
  double room_expiry_s = 60;
  // Allowed besides the loopback names and the page's own origin.
  std::vector<std::string> allowed_hosts;
  std::vector<std::string> allowed_origins;
};

// The addresses that a server is listening on, as host:port.
struct Listening {
  std::string grpc_address;
  std::string http_address;
};

// Serves until SIGINT or SIGTERM. A `companion`, if there is one, runs on a
// thread of its own once the server listens. It must return soon after
// `stopping()` turns true, and its failure stops the server.
using Companion = std::function<absl::Status(
    const Listening& listening, const std::function<bool()>& stopping)>;
absl::Status Serve(const ServeOptions& options, const Companion& companion);

}  // namespace mien

#endif  // MIEN_SERVER_CLI_SERVE_SERVE_H_
