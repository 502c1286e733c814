#include "server/session/loop.h"

#include <utility>
#include <vector>

namespace mien {

void Loop::Post(std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  posted_.tasks.push_back(std::move(task));
  if (!std::exchange(roused_, true)) Rouse();
}

void Loop::Wake(std::weak_ptr<Connection> connection) {
  const std::lock_guard lock(mutex_);
  posted_.woken.push_back(std::move(connection));
  if (!std::exchange(roused_, true)) Rouse();
}

void Loop::RunPosted() {
  {
    const std::lock_guard lock(mutex_);
    std::swap(posted_, running_);
    roused_ = false;
  }
  for (const auto& task : running_.tasks) task();
  running_.tasks.clear();
  for (const auto& woken : running_.woken) {
    if (const auto connection = woken.lock()) connection->OnWake();
  }
  running_.woken.clear();
}

void Loop::Add(std::shared_ptr<Connection> connection) {
  if (closed_) {
    connection->End(absl::UnavailableError("the server is stopping"));
  } else {
    connections_.insert(std::move(connection));
  }
}

void Loop::Remove(const std::shared_ptr<Connection>& connection) {
  connections_.erase(connection);
}

void Loop::Pulse() {
  // A copy, since a connection may end.
  const std::vector all(connections_.begin(), connections_.end());
  for (const auto& connection : all) connection->OnPulse();
}

void Loop::Close() {
  closed_ = true;
  for (const auto& connection : std::exchange(connections_, {}))
    Add(connection);
}

}  // namespace mien
