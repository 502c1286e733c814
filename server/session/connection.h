#ifndef MIEN_SERVER_SESSION_CONNECTION_H_
#define MIEN_SERVER_SESSION_CONNECTION_H_

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <unordered_set>

#include <mutex>
#include <vector>
#include "absl/status/status.h"
#include "server/common/clock.h"
#include "server/common/piece.h"

struct Backend;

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
  // Follows Loop::Wake.
  virtual void OnWake() {}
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

  // Only these two may be called from other threads. Unless the loop has
  // stopped,
  // its thread then runs the task, or calls the connection's OnWake.
  void Post(std::function<void()> task);
  void Wake(std::weak_ptr<Connection> connection);

  // Ends it instead if the loop is closed.
  void Add(std::shared_ptr<Connection> connection);
  void Remove(const std::shared_ptr<Connection>& connection);
  // The transport calls this once every kPulsePeriod.
  void Pulse();
  // Ends every connection, telling it that the server is stopping.
  void Close();

 protected:
  // Makes the loop's thread call RunPosted. Any thread calls it, but not again
  // until then.
  virtual void Rouse() = 0;
  void RunPosted();

 private:
  struct Posted {
    std::vector<std::function<void()>> tasks;
    std::vector<std::weak_ptr<Connection>> woken;
  };

  std::mutex mutex_;
  Posted posted_;
  bool roused_ = false;
  // Kept for its buffers.
  Posted running_;
  std::unordered_set<std::shared_ptr<Connection>> connections_;
  bool closed_ = false;
};

// The methods of MienService. All but the first take a single request.
enum class Method {
  kConnect,
  kSend,
  kWatch,
  kBind,
  kListRooms,
  kInspectRoom,
  kCloseRoom
};

// `link` must last until it has been closed. `token` is empty unless one came
// with the connection.
std::shared_ptr<Connection> NewSession(Method method, std::string token,
                                       Backend& backend, Loop& loop,
                                       Link& link);

}  // namespace mien

#endif  // MIEN_SERVER_SESSION_CONNECTION_H_
