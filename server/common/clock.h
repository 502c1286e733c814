#ifndef MIEN_SERVER_COMMON_CLOCK_H_
#define MIEN_SERVER_COMMON_CLOCK_H_

#include <chrono>
#include <functional>

namespace mien {

using Duration = std::chrono::nanoseconds;

// Monotonic time from any origin. Any thread may call it.
using Clock = std::function<Duration()>;

inline double Seconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

inline int Milliseconds(Duration duration) {
  return static_cast<int>(duration / std::chrono::milliseconds(1));
}

inline Duration SteadyNow() {
  return std::chrono::steady_clock::now().time_since_epoch();
}

}  // namespace mien

#endif  // MIEN_SERVER_COMMON_CLOCK_H_
