#ifndef MIEN_TESTS_SERVER_SUPPORT_STEPPED_CLOCK_H_
#define MIEN_TESTS_SERVER_SUPPORT_STEPPED_CLOCK_H_

#include <atomic>
#include <chrono>

#include "server/common/clock.h"

namespace mien {

// A clock that moves only when told to. It must outlive its readers.
class SteppedClock {
 public:
  Clock reader() {
    return [this] { return now_.load(); };
  }
  void Advance(Duration by) { now_ = now_.load() + by; }
  // Every room at 30 Hz then has exactly one tick due.
  void Step() { Advance(Duration(std::chrono::seconds(1)) / 30); }

 private:
  std::atomic<Duration> now_{std::chrono::hours(1)};
};

}  // namespace mien

#endif  // MIEN_TESTS_SERVER_SUPPORT_STEPPED_CLOCK_H_
