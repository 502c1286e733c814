#include "server/session/outbox.h"

#include <algorithm>
#include <utility>

#include "mien/v1/service.pb.h"

namespace mien {

class Outbox::Subscription final : public Subscriber {
 public:
  Subscription(std::shared_ptr<Outbox> outbox, const v1::WatchRequest& request)
      : self_contained(request.self_contained()),
        wants_diagnostics(request.diagnostics()),
        wants_audio(request.audio()),
        wants_events(!request.omit_events()),
        wants_rigs(!request.omit_rigs()),
        outbox_(std::move(outbox)) {}

  bool Deliver(TickOutput& output) override {
    return outbox_->Deliver(*this, output);
  }
  void Flush() override { outbox_->wake_(); }

  const bool self_contained;
  const bool wants_diagnostics;
  const bool wants_audio;
  const bool wants_events;
  const bool wants_rigs;
  // The outbox's mutex guards these.
  bool cancelled = false;
  uint64_t synced_generation = 0;
  RigPieces held_rigs;

 private:
  const std::shared_ptr<Outbox> outbox_;
};

Outbox::Outbox(const Limits& limits, std::function<void()> wake)
    : limits_(limits), wake_(std::move(wake)) {}

std::shared_ptr<Subscriber> Outbox::Subscribe(const v1::WatchRequest& request) {
  return std::make_shared<Subscription>(shared_from_this(), request);
}

void Outbox::Unsubscribe(Subscriber& subscriber) {
  auto& subscription = static_cast<Subscription&>(subscriber);
  const std::lock_guard lock(mutex_);
  subscription.cancelled = true;
  HoldRigs(subscription, nullptr);
  std::erase_if(parts_, [&](const Part& part) {
    if (part.subscription != &subscription) return false;
    if (part.is_events) event_bytes_ -= part.piece->size();
    return true;
  });
}

void Outbox::Clear() {
  const std::lock_guard lock(mutex_);
  parts_.clear();
  event_bytes_ = 0;
  withheld_ = true;
}

void Outbox::AddReply(Piece reply) {
  reply_bytes_ += reply->size();
  replies_.push_back(std::move(reply));
}

void Outbox::WithholdFrames(bool withhold) {
  const std::lock_guard lock(mutex_);
  if (withhold && !withheld_) DropFrames();
  withheld_ = withhold;
}

void Outbox::Take(std::vector<Piece>& pieces) {
  size_t bytes = 0;
  const auto add = [&](Piece piece) {
    bytes += piece->size();
    pieces.push_back(std::move(piece));
  };
  const std::lock_guard lock(mutex_);
  for (; !replies_.empty() && bytes < limits_.write_bytes;
       replies_.pop_front()) {
    reply_bytes_ -= replies_.front()->size();
    add(std::move(replies_.front()));
  }
  for (; !parts_.empty() && bytes < limits_.write_bytes; parts_.pop_front()) {
    Part& part = parts_.front();
    if (part.is_events) event_bytes_ -= part.piece->size();
    if (part.rigs) {
      std::ranges::for_each(HoldRigs(*part.subscription, std::move(part.rigs)),
                            add);
    }
    add(std::move(part.piece));
  }
  if (parts_.empty()) waiting_since_.reset();
  stalled_ = false;
  awake_ = !pieces.empty();
}

bool Outbox::Deliver(Subscription& subscription, TickOutput& output) {
  const std::lock_guard lock(mutex_);
  if (subscription.cancelled) return false;
  if (waiting_since_ && output.now() - *waiting_since_ > limits_.frame_wait) {
    DropFrames();
    stalled_ = true;
  }
  if (!stalled_ && !withheld_) AddFrame(subscription, output);
  if (subscription.wants_events) {
    AddEvents(subscription, output.Events(limits_.unsent_event_bytes));
  }
  return !parts_.empty() && !std::exchange(awake_, true);
}

void Outbox::AddFrame(Subscription& subscription, TickOutput& output) {
  const bool sync =
      std::exchange(subscription.synced_generation, generation_) != generation_;
  const bool has_rigs =
      subscription.wants_rigs && (sync || output.roster_changed());
  parts_.push_back({&subscription,
                    output.Frame(subscription.self_contained, sync),
                    has_rigs ? output.Rigs() : nullptr});
  if (subscription.wants_diagnostics && output.Diagnostics()) {
    parts_.push_back({&subscription, output.Diagnostics()});
  }
  // It goes behind the frame, and is dropped with it.
  if (subscription.wants_audio && output.Audio()) {
    parts_.push_back({&subscription, output.Audio()});
  }
  if (!waiting_since_) waiting_since_ = output.now();
}

void Outbox::AddEvents(Subscription& subscription, const Piece& events) {
  if (!events) return;
  while (event_bytes_ > limits_.unsent_event_bytes) {
    const auto oldest = std::ranges::find_if(parts_, &Part::is_events);
    event_bytes_ -= oldest->piece->size();
    parts_.erase(oldest);
  }
  event_bytes_ += events->size();
  parts_.push_back(
      {.subscription = &subscription, .piece = events, .is_events = true});
}

void Outbox::DropFrames() {
  std::erase_if(parts_, [](const Part& part) { return !part.is_events; });
  waiting_since_.reset();
  ++generation_;
}

std::vector<Piece> Outbox::HoldRigs(Subscription& subscription,
                                    RigPieces rigs) {
  std::vector<Piece> missing;
  if (rigs) {
    for (const RigPiece& rig : *rigs) {
      if (rig_users_[rig.id]++ == 0) missing.push_back(rig.piece);
    }
  }
  if (const RigPieces old =
          std::exchange(subscription.held_rigs, std::move(rigs))) {
    for (const RigPiece& rig : *old) {
      if (--rig_users_[rig.id] == 0) rig_users_.erase(rig.id);
    }
  }
  return missing;
}

}  // namespace mien
