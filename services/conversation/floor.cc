#include "services/conversation/floor.h"

#include <algorithm>
#include <utility>

#include "mien/v1/event.pb.h"
#include "mien/v1/profile.pb.h"

namespace mien {
namespace {

using Ending = Wording::Ending;

// A stretch that has ended stays open this long, for its words to arrive.
constexpr double kVerdictS = 0.5;
// Fewer may be a backchannel that the lists lack.
constexpr int kSureWords = 3;

int ContentWords(const Stretch& stretch) {
  return stretch.wording && stretch.wording->understood
             ? stretch.wording->content
             : 0;
}

bool IsBackchannel(const Stretch& stretch) {
  return stretch.wording && stretch.wording->understood &&
         stretch.wording->content == 0;
}

Ending EndingOf(const Stretch& stretch) {
  return stretch.wording ? stretch.wording->ending : Ending::kUnknown;
}

}  // namespace

const v1::FloorProfile& Floor::profile() const {
  return scene_.profile->floor();
}

void Floor::Join(Slot slot) {
  const size_t size = scene_.participants.size();
  speakers_.resize(std::max(size, speakers_.size()), {Voice(scene_)});
  awake_.reserve(speakers_.capacity());
  cues_.reserve(speakers_.capacity() + 8);
  if (scene_.participants[slot].is_person() &&
      std::ranges::count(people_, slot) == 0)
    people_.push_back(slot);
}

void Floor::Leave(Slot slot) {
  if (scene_.floor_holder == slot) Release(v1::REASON_LEFT);
  if (scene_.addressee == slot) Address(kNobody, v1::REASON_LEFT);
  const auto forget = [slot](Slot& kept) {
    if (kept == slot) kept = kNobody;
  };
  for (Slot* kept :
       {&latest_, &latest_addressee_, &previous_, &expected_, &barged_})
    forget(*kept);
  for (Speaker& speaker : speakers_) {
    forget(speaker.voice.stretch().addressee);
    forget(speaker.voice.stretch().named);
  }
  std::erase(awake_, slot);
  std::erase(people_, slot);
  speakers_[slot] = {Voice(scene_)};
}

Voice& Floor::Wake(Slot slot) {
  Speaker& speaker = speakers_[slot];
  if (!speaker.awake) awake_.push_back(slot);
  speaker.awake = true;
  holder_heard_ |= slot == scene_.floor_holder;
  return speaker.voice;
}

bool Floor::InEarnest(Slot slot) const {
  const Stretch& stretch = voice(slot).stretch();
  if (stretch.typed || ContentWords(stretch) >= kSureWords) return true;
  const bool doubted =
      stretch.wording ? IsBackchannel(stretch) : voice(slot).transcribed_live();
  return stretch.spoken >=
         (doubted ? profile().backchannel_claim_s() : profile().claim_s());
}

std::optional<v1::Reason> Floor::Claim(Slot slot) const {
  const Speaker& speaker = speakers_[slot];
  const Stretch& stretch = speaker.voice.stretch();
  if (stretch.number == 0 || stretch.began > scene_.time) return std::nullopt;
  if (!speaker.voice.sounding() && speaker.held == stretch.number)
    return std::nullopt;
  if (stretch.typed && speaker.held != stretch.number) return v1::REASON_TYPED;
  if (scene_.floor_holder != kNobody) return ClaimHeldFloor(slot);
  if (speaker.voice.sounding() || speaker.dismissed != stretch.number)
    return v1::REASON_FREE_FLOOR;
  return std::nullopt;
}

std::optional<v1::Reason> Floor::ClaimHeldFloor(Slot slot) const {
  const Voice& own = voice(slot);
  const Stretch& stretch = own.stretch();
  const Voice& holder = voice(scene_.floor_holder);
  const int words = ContentWords(stretch);
  const v1::Reason earnest =
      words > 0 ? v1::REASON_TURN_WORDS : v1::REASON_SUSTAINED_SPEECH;
  if (holder.sounding()) {
    if (speakers_[slot].held == stretch.number) return std::nullopt;
    if (scene_.participants[slot].kind == Kind::kPlayer &&
        scene_.participants[scene_.floor_holder].kind == Kind::kCharacter &&
        stretch.began >= turn_began_ && !IsBackchannel(stretch) &&
        (own.sounding() || InEarnest(slot)))
      return v1::REASON_BARGE_IN;
    if (!own.sounding() || stretch.began < turn_began_ + profile().together_s())
      return std::nullopt;
    const bool sustained =
        !stretch.wording || stretch.spoken >= profile().overlap_claim_s();
    return sustained && InEarnest(slot) ? std::optional(earnest) : std::nullopt;
  }
  // Speech that is over counts only if it outlasted the holder's.
  if (!own.sounding() && own.silence() >= holder.silence()) return std::nullopt;
  if (holder.stretch().typed && stretch.began < taken_at_ &&
      holder.silence() < profile().yield_s())
    return std::nullopt;
  if (InEarnest(slot) || (own.sounding() && words > 0)) return earnest;
  const Ending ending = EndingOf(holder.stretch());
  // "Yes" is an answer when it follows a question.
  if (ending == Ending::kQuestion && stretch.wording &&
      stretch.wording->understood &&
      stretch.wording->backchannels + words > 0 &&
      stretch.began > holder.stretch().began)
    return v1::REASON_TURN_YIELDED;
  const bool yielded =
      ending >= Ending::kFinished || holder.silence() >= profile().yield_s();
  if (yielded && own.sounding() && !IsBackchannel(stretch) &&
      stretch.spoken >= profile().yielded_claim_s())
    return v1::REASON_TURN_YIELDED;
  return std::nullopt;
}

void Floor::Take(Slot slot, v1::Reason reason) {
  const Slot holder = scene_.floor_holder;
  scene_.notices.push_back({Notice::Type::kFloorTaken, reason, slot, holder});
  if (holder != kNobody && voice(holder).sounding() &&
      reason != v1::REASON_RESUMED) {
    scene_.notices.push_back(
        {Notice::Type::kInterruption, reason, slot, holder});
    interrupted_ = holder;
  }
  barged_ = reason == v1::REASON_BARGE_IN ? holder : kNobody;
  if (slot != latest_) previous_ = latest_;
  scene_.floor_holder = latest_ = slot;
  scene_.addressee = latest_addressee_ = expected_ = kNobody;
  addressee_reason_ = v1::REASON_UNSPECIFIED;
  taken_at_ = scene_.time;
  turn_began_ = voice(slot).stretch().began;
  taken_reason_ = reason;
  holder_was_sounding_ = holder_heard_ = true;
  cues_.push_back(
      {barged_ != kNobody ? Cue::Type::kBargeIn : Cue::Type::kTurn, slot});
}

void Floor::Release(v1::Reason reason) {
  scene_.notices.push_back(
      {Notice::Type::kFloorReleased, reason, scene_.floor_holder});
  scene_.floor_holder = scene_.addressee = barged_ = kNobody;
}

void Floor::JudgeBargeIn() {
  const Slot player = scene_.floor_holder;
  const Slot character = barged_;
  if (InEarnest(player) || voice(character).silence() > profile().bridge_s()) {
    barged_ = kNobody;
  } else if (voice(character).sounding() &&
             (!voice(player).sounding() ||
              IsBackchannel(voice(player).stretch()))) {
    Take(character, v1::REASON_RESUMED);
    // It may yet go on, and prove to be a turn.
    speakers_[player].held = 0;
  }
}

void Floor::Address(Slot addressee, v1::Reason reason) {
  addressee_reason_ = reason;
  if (addressee == scene_.addressee) return;
  scene_.addressee = latest_addressee_ = addressee;
  scene_.notices.push_back({Notice::Type::kAddresseeChanged, reason,
                            scene_.floor_holder, addressee});
}

Slot Floor::WhoIsNext() const {
  const Voice& holder = voice(scene_.floor_holder);
  const Stretch& stretch = holder.stretch();
  const Ending ending = EndingOf(stretch);
  if (ending == Ending::kUnfinished) return kNobody;
  if (scene_.addressee != kNobody)
    return InEarnest(scene_.floor_holder) || stretch.wording ? scene_.addressee
                                                             : kNobody;
  if (people_.size() == 2) return people_[people_[0] == scene_.floor_holder];
  const double turn_s = scene_.time - holder.silence() - turn_began_;
  return ending == Ending::kQuestion || turn_s < profile().short_turn_s()
             ? previous_
             : kNobody;
}

bool Floor::answer_due() const {
  const Voice& holder = voice(latest_);
  if (!holder.stretch().closed && holder.silence() < profile().yield_s())
    return false;
  return EndingOf(holder.stretch()) == Ending::kQuestion ||
         (scene_.participants[latest_].kind == Kind::kPlayer &&
          (expected_ == latest_addressee_ || people_.size() == 2));
}

void Floor::FollowHolder() {
  const Slot slot = scene_.floor_holder;
  const Voice& holder = voice(slot);
  const Stretch& stretch = holder.stretch();
  speakers_[slot].held = stretch.number;
  if (std::exchange(holder_heard_, false)) {
    const Slot before = scene_.addressee;
    if (stretch.addressee != kNobody) {
      Address(stretch.addressee, v1::REASON_PRODUCER);
    } else if (stretch.named != kNobody &&
               addressee_reason_ != v1::REASON_PRODUCER) {
      Address(stretch.named, v1::REASON_NAMED);
    } else if (addressee_reason_ != v1::REASON_PRODUCER &&
               addressee_reason_ != v1::REASON_NAMED) {
      Address(addressing_.Faced(slot), v1::REASON_FACED);
    }
    if (scene_.addressee != before && scene_.addressee != kNobody)
      cues_.push_back({Cue::Type::kAddressed, scene_.addressee});
  }
  if (holder.sounding()) {
    if (!holder_was_sounding_) cues_.push_back({Cue::Type::kTurn, slot});
    expected_ = kNobody;
  } else if (holder.end_reason() != v1::REASON_SILENCE ||
             holder.silence() >= profile().hold_s()) {
    Release(holder.end_reason());
  } else if (expected_ == kNobody && holder.silence() >= profile().expect_s()) {
    expected_ = WhoIsNext();
    if (expected_ != kNobody)
      cues_.push_back({Cue::Type::kExpected, expected_});
  }
  holder_was_sounding_ = holder.sounding();
}

bool Floor::Retire(Slot slot) {
  Speaker& speaker = speakers_[slot];
  const Stretch& stretch = speaker.voice.stretch();
  if (!speaker.voice.at_rest() ||
      speaker.voice.silence() <
          std::max<double>(kVerdictS, profile().bridge_s()))
    return false;
  if (speaker.held != stretch.number && speaker.dismissed != stretch.number) {
    speaker.dismissed = stretch.number;
    scene_.notices.push_back(
        {Notice::Type::kInterjection,
         IsBackchannel(stretch) ? v1::REASON_BACKCHANNEL : v1::REASON_BRIEF,
         slot, scene_.floor_holder});
  }
  speaker.awake = false;
  return true;
}

void Floor::Update() {
  cues_.clear();
  interrupted_ = kNobody;
  for (const Slot slot : awake_) {
    speakers_[slot].voice.Update();
    scene_.participants[slot].voiced = voice(slot).sounding();
  }
  if (barged_ != kNobody) JudgeBargeIn();
  for (const Slot slot : awake_) {
    if (slot == scene_.floor_holder || taken_at_ == scene_.time) continue;
    if (const auto reason = Claim(slot)) Take(slot, *reason);
  }
  if (scene_.floor_holder != kNobody) FollowHolder();
  for (const Slot slot : awake_) {
    const uint32_t number = voice(slot).stretch().number;
    if (std::exchange(speakers_[slot].noticed, number) != number &&
        slot != scene_.floor_holder)
      cues_.push_back({Cue::Type::kSound, slot});
  }
  std::erase_if(awake_, [this](Slot slot) { return Retire(slot); });
}

}  // namespace mien
