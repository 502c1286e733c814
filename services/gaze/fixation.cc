#include "services/gaze/fixation.h"

#include "mien/v1/gaze_profile.pb.h"

namespace mien {
namespace {

constexpr float kEyesToMouthMetres = 0.07f;
constexpr float kMouthChance = 0.2f;
constexpr float kMouthS = 0.55f;
constexpr float kDriftEveryS = 1;

}  // namespace

Fixation::Fixation(uint64_t seed) : random_(seed, "fixation") {}

void Fixation::Reset(const v1::GazeEyes& eyes) {
  scan_ = micro_ = {0, 0};
  scan_in_s_ = eyes.scan_every_s() * random_.Uniform(0.3f, 1);
  micro_in_s_ = eyes.microsaccade_every_s() * random_.Uniform(0.4f, 1);
}

Angles Fixation::InDisc(float radius) {
  return Shortened({random_.Uniform(-1, 1), random_.Uniform(-1, 1)}, 1) *
         radius;
}

void Fixation::Scan(const GazeIntent& intent, float metres,
                    const v1::GazeEyes& eyes) {
  const float size = std::min(eyes.scan_deg() * intent.scan_width,
                              Atan2Degrees(kEyesToMouthMetres, metres));
  if (!on_mouth() &&
      random_.Chance(kMouthChance * (intent.face_talks ? 2 : 1))) {
    scan_ = {0, -size};
    scan_in_s_ += kMouthS * random_.Uniform(0.6f, 1.4f);
    return;
  }
  const bool to_left = scan_.x == 0 ? random_.Chance(0.5f) : scan_.x < 0;
  scan_ = {to_left ? size / 4 : -size / 4, 0};
  scan_in_s_ += eyes.scan_every_s() * random_.Uniform(0.4f, 1.6f);
}

bool Fixation::Update(const GazeIntent& intent, float metres,
                      const v1::GazeEyes& eyes, float dt) {
  const Angles before = offset();
  drift_in_s_ -= dt;
  if (drift_in_s_ <= 0) {
    drift_in_s_ += kDriftEveryS;
    drift_goal_ = InDisc(intent.liveliness > 0 ? eyes.drift_deg() : 0);
  }
  drift_.Follow(drift_goal_, kDriftEveryS / 2, dt);

  if (intent.liveliness == 0) {
    scan_ = micro_ = {0, 0};
    return offset() != before;
  }
  if (intent.face) scan_in_s_ -= dt * intent.liveliness;
  if (intent.face && scan_in_s_ <= 0) Scan(intent, metres, eyes);
  micro_in_s_ -= dt * intent.liveliness;
  if (micro_in_s_ <= 0) {
    micro_in_s_ += eyes.microsaccade_every_s() * random_.Uniform(0.4f, 1.6f);
    // Eyes that rest on nothing in particular are less still.
    const bool unfocused =
        intent.aversion != Angles(0) || intent.engagement < 0.1f;
    micro_ = InDisc(eyes.microsaccade_deg() * (unfocused ? 6 : 0.7f));
  }
  return offset() != before;
}

}  // namespace mien
