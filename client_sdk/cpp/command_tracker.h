#ifndef MIEN_CLIENT_SDK_CPP_COMMAND_TRACKER_H_
#define MIEN_CLIENT_SDK_CPP_COMMAND_TRACKER_H_

#include <cstdint>
#include <map>
#include <mutex>
#include <random>
#include <string>
#include <vector>

#include "client_sdk/cpp/connection.h"
#include "mien/command.h"

namespace mien {

// Gives commands their handles, and sees each of them to one end. Updates are
// delivered on the connection's thread.
class CommandTracker {
 public:
  // Both must outlive the tracker.
  CommandTracker(const ClientOptions& options, ClientConnection& connection)
      : options_(options), connection_(connection) {}

  absl::StatusOr<Command> Start(const std::string& room, v1::Input input,
                                CommandCallback on_update);

  // These are for the connection's thread.
  void OnResponse(const v1::ConnectResponse& response);
  void OnLost();
  void OnSubscriptionEnded(const std::string& room);

  // Call it once the room's events have been given up.
  void Abandon(const std::string& room);

 private:
  uint32_t NewHandle();
  std::vector<Command> InRoom(const std::string& room);
  void OnReply(const Command& command, const absl::Status& status);
  void End(const Command& command, v1::CommandStatus status,
           const std::string& cause);
  void Deliver(const v1::CommandUpdate& update);

  const ClientOptions& options_;
  ClientConnection& connection_;
  // It is taken before the connection's lock.
  std::mutex mutex_;
  std::mt19937 random_{std::random_device{}()};
  std::map<uint32_t, Command> running_;
};

}  // namespace mien

#endif  // MIEN_CLIENT_SDK_CPP_COMMAND_TRACKER_H_
