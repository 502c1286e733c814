#ifndef MIEN_SERVER_ROOMS_ROOM_HOST_H_
#define MIEN_SERVER_ROOMS_ROOM_HOST_H_

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/common/clock.h"
#include "server/common/limits.h"
#include "server/rooms/tick_output.h"
#include "services/room/room.h"

namespace mien {
namespace v1 {
class Reply;
}  // namespace v1

class Worker;
struct RoomCensus;

struct RoomOptions {
  int workers = 1;
  int tick_rate_hz = 30;
  Duration expiry = std::chrono::seconds(60);
  Limits limits;
  Clock clock = SteadyNow;
};

// The rooms of one server, spread over its workers. Any thread may call it, and
// one thread's calls for one room take effect in order.
//
// A call returns at once. A worker later puts any result in `reply` and calls
// `done`, so whatever is passed by reference must last as long as `done` does.
class RoomHost {
 public:
  using Done = std::function<void(absl::Status)>;

  explicit RoomHost(RoomOptions options);
  ~RoomHost();

  // Both create the room if need be.
  void Send(const std::string& room, std::span<const PreparedInput> inputs,
            ProducerId producer, v1::Reply& reply, Done done);
  void Subscribe(const std::string& room,
                 std::shared_ptr<Subscriber> subscriber, Done done);

  void GetSettings(const std::string& room, const std::string& id,
                   v1::Reply& reply, Done done);
  void ListRooms(v1::Reply& reply, Done done);

  // These two cannot fail, and keep no reference.
  void Unsubscribe(const std::string& room,
                   std::shared_ptr<Subscriber> subscriber);
  void ProducerGone(ProducerId producer);

 private:
  Worker& WorkerFor(const std::string& room);

  const RoomOptions options_;
  const std::unique_ptr<RoomCensus> census_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace mien

#endif  // MIEN_SERVER_ROOMS_ROOM_HOST_H_
