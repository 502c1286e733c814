#include "server/session/speech_desks.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "services/speech/prepare/speech_desk.h"

namespace mien {
namespace {

constexpr unsigned kLeastThreads = 4;

}  // namespace

struct SpeechDesks::Line {
  SpeechDesk desk;
  // The first stays until it has run.
  std::deque<Task> tasks;
};

SpeechDesks::SpeechDesks(const Limits& limits, Clock clock)
    : limits_(limits),
      clock_(std::move(clock)),
      threads_(static_cast<int>(
          std::max(kLeastThreads, std::thread::hardware_concurrency() / 2))) {}

SpeechDesks::~SpeechDesks() = default;

double SpeechDesks::Now() const {
  return std::chrono::duration<double>(clock_()).count();
}

void SpeechDesks::Post(const std::string& room, Task task) {
  const std::lock_guard lock(mutex_);
  if (lines_.size() >= sweep_at_) {
    absl::erase_if(lines_, [now_s = Now()](const auto& entry) {
      return entry.second->tasks.empty() && entry.second->desk.IsIdle(now_s);
    });
    sweep_at_ = 2 * lines_.size() + 16;
  }
  std::unique_ptr<Line>& line = lines_[room];
  if (!line)
    line = std::make_unique<Line>(
        SpeechDesk({limits_.speech_burst_s, limits_.speech_rate}));
  line->tasks.push_back(std::move(task));
  if (line->tasks.size() == 1)
    threads_.Post([this, &line = *line] { RunNext(line); });
}

void SpeechDesks::RunNext(Line& line) {
  std::unique_lock lock(mutex_);
  const Task task = std::move(line.tasks.front());
  lock.unlock();
  task(line.desk, Now());
  lock.lock();
  line.tasks.pop_front();
  if (!line.tasks.empty()) threads_.Post([this, &line] { RunNext(line); });
}

void SpeechDesks::Stop() {
  threads_.Stop();
  const std::lock_guard lock(mutex_);
  lines_.clear();
}

}  // namespace mien
