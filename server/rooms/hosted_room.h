#ifndef MIEN_SERVER_ROOMS_HOSTED_ROOM_H_
#define MIEN_SERVER_ROOMS_HOSTED_ROOM_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "server/common/clock.h"
#include "server/rooms/tick_output.h"
#include "services/room/room.h"

namespace mien {

// A room with its schedule, its subscribers and its producers.
class HostedRoom {
 public:
  HostedRoom(std::string id, std::unique_ptr<Room> room, uint32_t handle,
             Duration now);

  const std::string& id() const { return id_; }
  const Room& room() const { return *room_; }
  size_t subscriber_count() const { return subscribers_.size(); }
  // When the next tick should run.
  Duration due() const { return created_ + age_; }

  absl::Status Apply(std::span<const PreparedInput> inputs,
                     ProducerId producer);
  // Notes inputs that have been applied.
  void AddProducer(ProducerId producer, Duration now);
  void RemoveProducer(ProducerId producer);
  void Subscribe(std::shared_ptr<Subscriber> subscriber);
  void Unsubscribe(const Subscriber& subscriber);

  // Runs the tick that is due, first skipping any time past `catch_up`. Adds
  // those who need a flush to `to_flush`.
  void Tick(Duration now, Duration catch_up,
            std::vector<Subscriber*>& to_flush);
  Duration UnusedFor(Duration now) const { return now - last_used_; }

 private:
  Duration Period() const;

  const std::string id_;
  const std::unique_ptr<Room> room_;
  TickOutput output_;
  std::vector<std::shared_ptr<Subscriber>> subscribers_;
  // The connected ones.
  std::vector<ProducerId> producers_;
  // Put back to one period before the first tick.
  Duration created_;
  // The room's age at the next tick.
  Duration age_;
  Duration last_used_;
};

}  // namespace mien

#endif  // MIEN_SERVER_ROOMS_HOSTED_ROOM_H_
