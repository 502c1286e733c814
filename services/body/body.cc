#include "services/body/body.h"

#include "services/body/stance_clips.h"
#include "services/context/random.h"
#include "services/context/smoothing.h"
#include "services/pose/blending.h"
#include "services/pose/rotation.h"

namespace mien {
namespace {

constexpr float kTalkFadeS = 0.9f;
constexpr float kBreathS = 4.2f;
constexpr float kBreathDegrees = 0.8f;

constexpr Parameter kParameters[] = {
    {"speed",
     [](const CharacterContext& context) { return context.body.speed; }}};

void AdvancePhase(float& phase, float step) {
  phase += step - std::floor(phase + step);
}

}  // namespace

Body::Body(CharacterContext& context)
    : context_(context), last_position_(context.position) {
  context.body.owns_root = true;
  Random random(context.self().seed, "body");
  clip_phase_ = random.Unit();
  breath_phase_ = random.Unit();
  tempo_ = random.Uniform(0.85f, 1.15f);
}

std::span<const Parameter> Body::Parameters() { return kParameters; }

void Body::PlayClips() {
  const float dt = context_.scene.dt;
  context_.body.speed = glm::distance(context_.position, last_position_) / dt;
  last_position_ = context_.position;
  const Clip& idle = IdleClip();
  AdvancePhase(clip_phase_, dt * tempo_ / idle.seconds);
  SampleClip(idle, clip_phase_ * idle.seconds, context_.pose);

  Ramp(talk_, context_.dialogue().Weight(DialogueState::kSpeaking), kTalkFadeS,
       dt);
  if (talk_ == 0) return;
  Pose talk;
  SampleClip(TalkClip(), clip_phase_ * TalkClip().seconds, talk);
  BlendPose(talk, Ease(talk_), kWholeBody, context_.pose);
}

void Body::AddBodyLanguage() {
  AdvancePhase(breath_phase_, context_.scene.dt * tempo_ / kBreathS);
  const float breath = kBreathDegrees * std::sin(2 * kPi * breath_phase_);
  TurnBone(context_.pose, kChest, {-breath, 0, 0});
  TurnBone(context_.pose, kNeck, {breath, 0, 0});
  TurnBone(context_.pose, kLeftShoulder, {0, 0, breath});
  TurnBone(context_.pose, kRightShoulder, {0, 0, -breath});
}

}  // namespace mien
