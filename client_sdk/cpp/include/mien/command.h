#ifndef MIEN_CLIENT_SDK_CPP_INCLUDE_MIEN_COMMAND_H_
#define MIEN_CLIENT_SDK_CPP_INCLUDE_MIEN_COMMAND_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "mien/v1/command.pb.h"

namespace mien {

// Gets SETTLED at most once, and then exactly one final update.
using CommandCallback = std::function<void(const v1::CommandUpdate&)>;

// A command that has been sent. Copies share its state, any thread may use
// them, and dropping them does not end it.
class Command {
 public:
  const std::string& room() const;
  // The latest update, whose status is unspecified before the first. It always
  // has the character and the handle.
  v1::CommandUpdate latest() const;
  // Whether it has ever reached its target.
  bool settled() const;
  bool ended() const;

  // These return the latest update, or an error if the time runs out. The first
  // also returns when the command ends without having settled.
  absl::StatusOr<v1::CommandUpdate> WaitUntilSettled(double timeout_s) const;
  absl::StatusOr<v1::CommandUpdate> WaitUntilEnded(double timeout_s) const;

 private:
  friend class CommandTracker;
  struct State;

  explicit Command(std::shared_ptr<State> state) : state_(std::move(state)) {}
  absl::StatusOr<v1::CommandUpdate> Wait(bool for_end, double timeout_s) const;

  std::shared_ptr<State> state_;
};

}  // namespace mien

#endif  // MIEN_CLIENT_SDK_CPP_INCLUDE_MIEN_COMMAND_H_
