#ifndef MIEN_SERVER_SESSION_SPEECH_DESKS_H_
#define MIEN_SERVER_SESSION_SPEECH_DESKS_H_

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "server/common/limits.h"
#include "server/session/loader.h"

namespace mien {

class SpeechDesk;

// Runs the slow work on each room's speech, in order. A room has at most one
// thread, and goes to the back of the line after each task, so that a busy one
// holds up no other.
class SpeechDesks {
 public:
  // `now_s` is on the server's clock.
  using Task = std::function<void(SpeechDesk& desk, double now_s)>;

  SpeechDesks(const Limits& limits, Clock clock);
  ~SpeechDesks();

  void Post(const std::string& room, Task task);
  // Waits for the tasks that have begun. No other is run.
  void Stop();

 private:
  struct Line;

  double Now() const;
  void RunNext(Line& line);

  const Limits limits_;
  const Clock clock_;
  std::mutex mutex_;
  absl::flat_hash_map<std::string, std::unique_ptr<Line>> lines_;
  // Idle ones are dropped when there are this many.
  size_t sweep_at_ = 0;
  Loader threads_;
};

}  // namespace mien

#endif  // MIEN_SERVER_SESSION_SPEECH_DESKS_H_
