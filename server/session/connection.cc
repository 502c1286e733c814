#include "server/session/connection.h"

#include <utility>
#include <vector>

namespace mien {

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
