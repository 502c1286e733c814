#ifndef MIEN_SERVER_CLI_PLAY_PLAY_H_
#define MIEN_SERVER_CLI_PLAY_PLAY_H_

#include <functional>
#include <string>

#include "absl/status/status.h"

namespace mien {

struct PlayOptions {
  std::string file;
  std::string server = "127.0.0.1:50051";
  std::string room = "main";
  // A file here, or else a name that the server knows. Empty is the built-in
  // ones.
  std::string avatar;
  std::string mapping;
  bool live = false;
  // The part of the file to play, in its own seconds. A `to_s` of 0 is the end.
  double from_s = 0;
  double to_s = 0;
};

// Feeds a conversation file to a server in real time.
absl::Status Play(const PlayOptions& options);

// Keeps the built-in conversation going in the room "demo", and shows it in the
// terminal, until `stopping()`.
absl::Status RunDemo(const std::string& grpc_address,
                     const std::string& http_address,
                     const std::function<bool()>& stopping);

}  // namespace mien

#endif  // MIEN_SERVER_CLI_PLAY_PLAY_H_
