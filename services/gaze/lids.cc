#include "services/gaze/lids.h"

#include <utility>

#include "mien/v1/gaze_profile.pb.h"

namespace mien {
namespace {

constexpr float kIntervalSpread = 0.7f;
// How far the lids move when the eyes are at the end of their range.
constexpr float kDroop = 0.65f;
constexpr float kLift = 0.6f;

}  // namespace

Lids::Lids(uint64_t seed)
    : random_(seed, "blinks"), urge_(DrawUrge() * random_.Uniform(0.2f, 1)) {}

// With a mean of 1.
float Lids::DrawUrge() {
  return std::min(
      random_.LogNormal(std::exp(-kIntervalSpread * kIntervalSpread / 2),
                        kIntervalSpread),
      4.0f);
}

bool Lids::WantsBlink(const GazeIntent& intent, float saccade_deg,
                      const v1::GazeBlinks& blinks, float dt) {
  urge_ -= dt * intent.blinks_per_minute / 60;
  const bool asked =
      std::exchange(requests_, intent.blink_requests) != intent.blink_requests;
  if (since_start_s_ < blinks.refractory_s() || intent.blinks_per_minute == 0)
    return false;
  if (asked || urge_ <= 0) return true;
  const float excess = saccade_deg / blinks.shift_deg() - 1;
  return excess > 0 && random_.Chance(blinks.shift_chance() *
                                      (1 + 0.75f * std::min(excess, 1.0f)));
}

void Lids::Solve(const GazeIntent& intent, float saccade_deg, float eye_pitch,
                 const v1::GazeBlinks& blinks, float dt, FaceLayers& face) {
  if (WantsBlink(intent, saccade_deg, blinks, dt)) {
    urge_ = DrawUrge();
    since_start_s_ = 0;
  }
  const float shut_s = blinks.close_s();
  const bool was_closing = since_start_s_ < shut_s;
  since_start_s_ += dt;
  // The tick nearest to the shut moment shows it, whatever the rate.
  if (was_closing && since_start_s_ + dt / 2 >= shut_s) since_start_s_ = shut_s;
  const float opened =
      std::min((since_start_s_ - shut_s) / blinks.open_s(), 1.0f);
  // Lids open fast at first, and slowly at the end.
  const float closure = opened < 0 ? Ease(since_start_s_ / shut_s)
                                   : 1 - Ease(opened * (1.4f - 0.4f * opened));

  const float follow = blinks.lid_follow() * eye_pitch;
  const float droop = std::max(-follow, 0.0f) * kDroop;
  const float wide = std::max(follow * kLift, intent.startle);
  face.eyes[kEyeBlinkLeft] = face.eyes[kEyeBlinkRight] =
      1 - (1 - droop) * (1 - closure);
  face.eyes[kEyeWideLeft] = face.eyes[kEyeWideRight] = wide * (1 - closure);
}

}  // namespace mien
