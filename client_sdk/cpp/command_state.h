#ifndef MIEN_CLIENT_SDK_CPP_COMMAND_STATE_H_
#define MIEN_CLIENT_SDK_CPP_COMMAND_STATE_H_

#include <condition_variable>
#include <mutex>
#include <string>

#include "mien/command.h"

namespace mien {

class ClientConnection;

inline bool IsFinal(const v1::CommandUpdate& update) {
  return update.status() > v1::COMMAND_STATUS_SETTLED;
}

struct Command::State {
  std::string room;
  CommandCallback on_update;
  // Only to compare: it may be gone.
  const ClientConnection* connection = nullptr;

  std::mutex mutex;
  std::condition_variable changed;
  v1::CommandUpdate latest;
  bool settled = false;
};

}  // namespace mien

#endif  // MIEN_CLIENT_SDK_CPP_COMMAND_STATE_H_
