#ifndef MIEN_SERVER_CLI_LOAD_LOAD_H_
#define MIEN_SERVER_CLI_LOAD_LOAD_H_

#include <string>

#include "absl/status/status.h"
#include "server/cli/play/server_choice.h"

namespace mien {

struct LoadOptions {
  ServerChoice server;
  std::string http_address = "127.0.0.1:8080";
  std::string metrics_token;
  std::string transport = "grpc";
  int rooms = 25;
  int characters = 4;
  int viewers = 100;
  int seconds = 10;
  int frame_rate_hz = 0;
  int batch_ms = 0;
  bool json = false;
};

// Drives rooms and viewers for a while, closes the rooms, and prints what the
// server took and gave.
absl::Status Load(const LoadOptions& options);

}  // namespace mien

#endif  // MIEN_SERVER_CLI_LOAD_LOAD_H_
