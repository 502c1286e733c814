#ifndef MIEN_SERVER_ROOMS_WORKER_H_
#define MIEN_SERVER_ROOMS_WORKER_H_

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <queue>
#include <string>
#include <thread>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "server/rooms/hosted_room.h"
#include "server/rooms/room_host.h"

namespace mien {

// What a host's workers share.
struct RoomCensus {
  std::atomic<int> rooms = 0;
  std::atomic<uint32_t> last_handle = 0;
};

// A thread that owns rooms, ticks them, and runs commands between ticks.
class Worker {
 public:
  using Rooms = absl::flat_hash_map<std::string, std::unique_ptr<HostedRoom>>;

  Worker(const RoomOptions& options, RoomCensus& census);
  // Commands that have not begun are dropped.
  ~Worker();

  // Commands run in the order posted. Any thread may post.
  void Post(std::function<void()> command);

  // The rest is for commands to call.

  const Rooms& rooms() const { return rooms_; }
  HostedRoom* Find(const std::string& id);
  // Applies inputs to a room, which is created if need be, unless they fail.
  absl::StatusOr<HostedRoom*> Use(const std::string& id,
                                  std::span<const PreparedInput> inputs,
                                  ProducerId producer);

 private:
  struct DueLater {
    bool operator()(const HostedRoom* a, const HostedRoom* b) const {
      return a->due() > b->due();
    }
  };

  void Run();
  // False once stopped.
  bool WaitForWork();
  void RunCommands();
  void TickDueRooms();
  Duration UntilNextTick() const;

  const RoomOptions& options_;
  RoomCensus& census_;

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> inbox_;
  bool stopped_ = false;

  std::deque<std::function<void()>> commands_;
  Rooms rooms_;
  std::priority_queue<HostedRoom*, std::vector<HostedRoom*>, DueLater>
      schedule_;
  std::vector<HostedRoom*> ticked_;
  std::vector<Subscriber*> to_flush_;
  std::jthread thread_;
};

}  // namespace mien

#endif  // MIEN_SERVER_ROOMS_WORKER_H_
