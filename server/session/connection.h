#ifndef MIEN_SERVER_SESSION_CONNECTION_H_
#define MIEN_SERVER_SESSION_CONNECTION_H_

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <unordered_set>

#include "absl/status/status.h"
#include "server/common/piece.h"
#include "server/session/backend.h"

// All that a transport and a session know of each other.
namespace mien {

// A transport's side of one connection.
class Link {
 public:
  virtual ~Link() = default;

  // Reads one message, then calls OnMessage or OnReadsDone.
  virtual void Read() = 0;
  // Writes the pieces as one message, then calls OnWritten. They last till
  // then.
  virtual void Write(std::span<const Piece> pieces) = 0;
  // Ends the connection, even in mid-write. It is the last call.
  virtual void Close(const absl::Status& status) = 0;
};

// A session's side. It is used only on its loop's thread.
class Connection {
 public:
  virtual ~Connection() = default;

  virtual void Start() = 0;
  // Of a message that is over the size limit, `bytes` need only be the start.
  virtual void OnMessage(std::string bytes, size_t size) = 0;
  // The client will send no more, but may still be reading.
  virtual void OnReadsDone() = 0;
  virtual void OnWritten() = 0;
  // Sends a heartbeat and checks deadlines.
  virtual void OnPulse() = 0;
  // Lets go of the rooms and closes the link. Later calls do nothing.
  virtual void End(const absl::Status& status) = 0;
};

// One thread of a transport, with the connections that it serves.
class Loop {
 public:
  static constexpr std::chrono::seconds kPulsePeriod{1};

  virtual ~Loop() = default;

  // Runs `task` on the loop's thread, unless that has stopped. Only this method
  // may be called from other threads.
  virtual void Post(std::function<void()> task) = 0;

  // Ends it instead if the loop is closed.
  void Add(std::shared_ptr<Connection> connection);
  void Remove(const std::shared_ptr<Connection>& connection);
  // The transport calls this once every kPulsePeriod.
  void Pulse();
  // Ends every connection, telling it that the server is stopping.
  void Close();

 private:
  std::unordered_set<std::shared_ptr<Connection>> connections_;
  bool closed_ = false;
};

// The methods of MienService. All but the first take a single request.
enum class Method { kConnect, kSend, kWatch, kBind, kListRooms };

// `link` must last until it has been closed.
std::shared_ptr<Connection> NewSession(Method method, const Backend& backend,
                                       Loop& loop, Link& link);

}  // namespace mien

#endif  // MIEN_SERVER_SESSION_CONNECTION_H_
