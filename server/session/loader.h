#ifndef MIEN_SERVER_SESSION_LOADER_H_
#define MIEN_SERVER_SESSION_LOADER_H_

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace mien {

// Threads for work that is too slow for one that ticks rooms or writes frames.
class Loader {
 public:
  explicit Loader(int threads);
  ~Loader() { Stop(); }

  void Post(std::function<void()> task);
  // Waits for the tasks that have begun. No other is run.
  void Stop();

 private:
  void Run();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;
  bool stopped_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace mien

#endif  // MIEN_SERVER_SESSION_LOADER_H_
