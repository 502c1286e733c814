#include "server/rooms/worker.h"

#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "proto/codec/status_macros.h"
#include "spdlog/spdlog.h"

namespace mien {
namespace {

// How long commands may hold up a tick that is due. Without it, a worker that
// is behind would take no input.
constexpr std::chrono::milliseconds kCommandSlice{1};

}  // namespace

Worker::Worker(const RoomOptions& options, RoomCensus& census)
    : options_(options), census_(census), thread_([this] { Run(); }) {}

Worker::~Worker() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  posted_.notify_one();
}

void Worker::Post(std::function<void()> command) {
  {
    const std::lock_guard lock(mutex_);
    inbox_.push_back(std::move(command));
  }
  posted_.notify_one();
}

HostedRoom* Worker::Find(const std::string& id) {
  const auto found = rooms_.find(id);
  return found == rooms_.end() ? nullptr : found->second.get();
}

absl::StatusOr<HostedRoom*> Worker::Use(const std::string& id,
                                        std::span<const PreparedInput> inputs,
                                        ProducerId producer) {
  HostedRoom* hosted = Find(id);
  if (hosted) {
    MIEN_RETURN_IF_ERROR(hosted->Apply(inputs, producer));
  } else {
    auto room = std::make_unique<Room>(id, options_.tick_rate_hz);
    MIEN_RETURN_IF_ERROR(room->Apply(inputs, producer));
    if (++census_.rooms > options_.limits.rooms) {
      --census_.rooms;
      return absl::ResourceExhaustedError(
          absl::StrCat("room: the server already has its limit of ",
                       options_.limits.rooms, " rooms"));
    }
    hosted = (rooms_[id] = std::make_unique<HostedRoom>(
                  id, std::move(room), ++census_.last_handle, options_.clock()))
                 .get();
    schedule_.push(hosted);
    spdlog::info("room \"{}\" created", absl::CHexEscape(id));
  }
  hosted->AddProducer(producer, options_.clock());
  return hosted;
}

void Worker::Run() {
  while (WaitForWork()) {
    RunCommands();
    TickDueRooms();
  }
}

bool Worker::WaitForWork() {
  std::unique_lock lock(mutex_);
  if (commands_.empty()) {
    posted_.wait_for(lock, UntilNextTick(),
                     [this] { return stopped_ || !inbox_.empty(); });
    commands_.swap(inbox_);
  }
  return !stopped_;
}

void Worker::RunCommands() {
  const Duration until =
      options_.clock() + std::max<Duration>(UntilNextTick(), kCommandSlice);
  while (!commands_.empty()) {
    commands_.front()();
    commands_.pop_front();
    if (options_.clock() >= until) return;
  }
}

void Worker::TickDueRooms() {
  const Duration now = options_.clock();
  while (!schedule_.empty() && schedule_.top()->due() <= now) {
    ticked_.push_back(schedule_.top());
    schedule_.pop();
    ticked_.back()->Tick(now, options_.limits.catch_up, to_flush_);
  }
  for (Subscriber* subscriber : to_flush_) subscriber->Flush();
  to_flush_.clear();
  for (HostedRoom* room : ticked_) {
    if (room->UnusedFor(now) < options_.expiry) {
      schedule_.push(room);
    } else {
      spdlog::info("room \"{}\" expired", absl::CHexEscape(room->id()));
      rooms_.erase(rooms_.find(room->id()));
      --census_.rooms;
    }
  }
  ticked_.clear();
}

Duration Worker::UntilNextTick() const {
  return schedule_.empty() ? std::chrono::hours(1)
                           : schedule_.top()->due() - options_.clock();
}

}  // namespace mien
