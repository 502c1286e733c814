#ifndef MIEN_SERVER_CLI_PLAY_SERVER_CHOICE_H_
#define MIEN_SERVER_CLI_PLAY_SERVER_CHOICE_H_

#include <string>

#include "absl/status/statusor.h"
#include "mien/client.h"

namespace mien {

// How a command reaches a server.
struct ServerChoice {
  std::string address = "127.0.0.1:50051";
  std::string token;
  bool tls = false;
  // A file of certificates to trust, in place of the system's.
  std::string tls_ca;
};

absl::StatusOr<ClientOptions> ToClientOptions(const ServerChoice& server);

}  // namespace mien

#endif  // MIEN_SERVER_CLI_PLAY_SERVER_CHOICE_H_
