#include "server/rooms/room_host.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mien/v1/service.pb.h"
#include "server/rooms/worker.h"

namespace mien {

RoomHost::RoomHost(RoomOptions options)
    : options_(std::move(options)), census_(std::make_unique<RoomCensus>()) {
  for (int i = 0; i < options_.workers; ++i) {
    workers_.push_back(std::make_unique<Worker>(options_, *census_));
  }
}

RoomHost::~RoomHost() = default;

void RoomHost::Send(const std::string& room,
                    std::span<const PreparedInput> inputs, ProducerId producer,
                    v1::Reply& reply, Done done) {
  Worker& worker = WorkerFor(room);
  worker.Post(
      [&worker, &room, inputs, producer, &reply, done = std::move(done)] {
        const auto hosted = worker.Use(room, inputs, producer);
        if (hosted.ok())
          reply.mutable_sent()->set_tick((*hosted)->room().tick() + 1);
        done(hosted.status());
      });
}

void RoomHost::Subscribe(const std::string& room,
                         std::shared_ptr<Subscriber> subscriber, Done done) {
  Worker& worker = WorkerFor(room);
  worker.Post([&worker, &room, subscriber = std::move(subscriber),
               done = std::move(done)] {
    const auto hosted = worker.Use(room, {}, kNoConnection);
    if (hosted.ok()) (*hosted)->Subscribe(subscriber);
    done(hosted.status());
  });
}

void RoomHost::GetSettings(const std::string& room, const std::string& id,
                           v1::Reply& reply, Done done) {
  Worker& worker = WorkerFor(room);
  worker.Post([this, &worker, &room, &id, &reply, done = std::move(done)] {
    v1::Settings& settings = *reply.mutable_settings();
    const HostedRoom* hosted = worker.Find(room);
    // A room that does not exist yet has the settings that it would start with.
    done(hosted
             ? hosted->room().WriteSettings(id, settings)
             : Room(room, options_.tick_rate_hz).WriteSettings(id, settings));
  });
}

void RoomHost::ListRooms(v1::Reply& reply, Done done) {
  struct Listing {
    size_t workers_left;
    Done done;
    std::mutex mutex;
  };
  const auto listing =
      std::make_shared<Listing>(workers_.size(), std::move(done));
  auto& summaries = *reply.mutable_rooms()->mutable_rooms();
  for (const auto& worker : workers_) {
    worker->Post([&rooms = worker->rooms(), listing, &summaries] {
      const std::lock_guard lock(listing->mutex);
      for (const auto& [id, hosted] : rooms) {
        v1::RoomSummary& summary = *summaries.Add();
        summary.set_room(id);
        summary.set_participants(hosted->room().participant_count());
        summary.set_subscribers(hosted->subscriber_count());
      }
      if (--listing->workers_left > 0) return;
      std::sort(
          summaries.pointer_begin(), summaries.pointer_end(),
          [](const auto* a, const auto* b) { return a->room() < b->room(); });
      listing->done(absl::OkStatus());
    });
  }
}

void RoomHost::Unsubscribe(const std::string& room,
                           std::shared_ptr<Subscriber> subscriber) {
  Worker& worker = WorkerFor(room);
  worker.Post([&worker, room, subscriber = std::move(subscriber)] {
    if (HostedRoom* hosted = worker.Find(room))
      hosted->Unsubscribe(*subscriber);
  });
}

void RoomHost::ProducerGone(ProducerId producer) {
  for (const auto& worker : workers_) {
    worker->Post([&rooms = worker->rooms(), producer] {
      for (const auto& [id, hosted] : rooms) hosted->RemoveProducer(producer);
    });
  }
}

Worker& RoomHost::WorkerFor(const std::string& room) {
  return *workers_[std::hash<std::string>()(room) % workers_.size()];
}

}  // namespace mien
