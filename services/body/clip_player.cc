#include "services/body/clip_player.h"

#include <cmath>

#include "services/context/smoothing.h"

namespace mien {
namespace {

// An entry is this much likelier in its emotion at full strength, and a quarter
// as likely without it.
constexpr float kEmotionBias = 8;

}  // namespace

void ClipPlayer::Play(const Motion& motion, float fade_s, float start_s) {
  before_ = now_;
  now_ = {&motion, start_s};
  played_s_ = 0;
  fade_ = before_.motion ? 0 : 1;
  fade_s_ = fade_s;
}

void ClipPlayer::PlayAnother(std::span<const Motion> pool,
                             const EmotionReading& emotion, float fade_s,
                             Random& random) {
  const Motion* chosen = nullptr;
  float total = 0;
  for (const Motion& motion : pool) {
    if (&motion == now_.motion) continue;
    const float weight =
        motion.weight *
        (motion.emotion ? 0.25f + kEmotionBias * emotion.scores[*motion.emotion]
                        : 1);
    total += weight;
    if (random.Unit() * total <= weight) chosen = &motion;
  }
  if (chosen) Play(*chosen, fade_s, random.Unit() * chosen->clip.seconds);
}

void ClipPlayer::Step(float dt) {
  played_s_ += dt;
  Ramp(fade_, 1, fade_s_, dt);
  for (Playing* playing : {&now_, &before_}) {
    if (!playing->motion) continue;
    playing->at_s += dt;
    const float seconds = playing->motion->clip.seconds;
    if (playing->motion->loops && playing->at_s >= seconds)
      playing->at_s = std::fmod(playing->at_s, seconds);
  }
}

void ClipPlayer::Sample(Pose& pose) const {
  SampleClip(now_.motion->clip, now_.at_s, pose);
  if (ready()) return;
  Pose before;
  SampleClip(before_.motion->clip, before_.at_s, before);
  BlendPose(before, 1 - Ease(fade_), kWholeBody, pose);
}

float ClipPlayer::Share(bool Motion::* property) const {
  const auto of = [&](const Playing& playing) {
    return playing.motion && playing.motion->*property ? 1.0f : 0.0f;
  };
  return std::lerp(of(before_), of(now_), Ease(fade_));
}

}  // namespace mien
