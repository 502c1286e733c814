#include "server/rooms/hosted_room.h"

#include <algorithm>
#include <utility>

namespace mien {
namespace {

// Rooms tick at this many points of a period. More would even out the load, but
// cost more wake-ups, and more writes on a stream with many rooms.
constexpr int kPhases = 8;

}  // namespace

HostedRoom::HostedRoom(std::string id, std::unique_ptr<Room> room,
                       uint32_t handle, Duration now)
    : id_(std::move(id)),
      room_(std::move(room)),
      output_(*room_, handle),
      age_(Period()),
      last_used_(now) {
  const Duration phase = Period() * (handle % kPhases) / kPhases;
  created_ = now - (now + Period() - phase) % Period();
}

absl::Status HostedRoom::Apply(std::span<const PreparedInput> inputs,
                               ProducerId producer) {
  return room_->Apply(inputs, producer);
}

void HostedRoom::AddProducer(ProducerId producer, Duration now) {
  last_used_ = now;
  if (producer != kNoConnection &&
      std::ranges::find(producers_, producer) == producers_.end()) {
    producers_.push_back(producer);
  }
}

void HostedRoom::RemoveProducer(ProducerId producer) {
  if (std::erase(producers_, producer) > 0) room_->ProducerGone(producer);
}

void HostedRoom::Subscribe(std::shared_ptr<Subscriber> subscriber) {
  subscribers_.push_back(std::move(subscriber));
}

void HostedRoom::Unsubscribe(const Subscriber& subscriber) {
  std::erase_if(subscribers_,
                [&](const auto& other) { return other.get() == &subscriber; });
}

void HostedRoom::Tick(Duration now, Duration catch_up,
                      std::vector<Subscriber*>& to_flush) {
  // Skipping whole periods keeps the room's phase.
  if (const Duration late = now - due(); late > catch_up) {
    age_ += late / Period() * Period();
  }
  room_->SetAudience(subscribers_.empty() ? Audience::kNobody
                                          : Audience::kViewers);
  room_->Tick();
  output_.Reset(std::chrono::round<std::chrono::milliseconds>(age_).count(),
                now);
  age_ += Period();
  for (const auto& subscriber : subscribers_) {
    if (subscriber->Deliver(output_)) to_flush.push_back(subscriber.get());
  }
  // A game server stays connected for days, and must not keep every room that
  // it has emptied.
  if (!subscribers_.empty() ||
      (!producers_.empty() && room_->participant_count() > 0)) {
    last_used_ = now;
  }
}

Duration HostedRoom::Period() const {
  return Duration(std::chrono::seconds(1)) / room_->tick_rate_hz();
}

}  // namespace mien
