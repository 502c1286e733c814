#include "services/gaze/aversions.h"

#include <utility>

#include "mien/v1/profile.pb.h"

namespace mien {
namespace {

constexpr float kShortReplyS = 2.5f;
constexpr float kOpeningS = 0.5f;
constexpr float kDipDegrees = 4;
constexpr float kDipS = 0.7f;

// The chances of each direction, from Andrist et al. (2013). The rest is down.
struct Directions {
  float up;
  float side;
};
constexpr Directions kThinking = {0.39f, 0.31f};
constexpr Directions kComfort = {0.14f, 0.58f};

}  // namespace

Aversions::Aversions(const CharacterContext& context)
    : context_(context),
      random_(context.self().seed, "aversions"),
      patience_(random_.Uniform(0.4f, 1.6f)) {}

// `spread` is the duration's deviation over its mean.
void Aversions::Begin(const char* cause, float mean_s, float spread,
                      bool thinking) {
  const v1::GazeAversions& aversions = context_.profile().gaze().aversions();
  const EmotionReading& emotion = context_.emotion;
  const Directions& chances = thinking ? kThinking : kComfort;
  const float draw = random_.Unit();
  const float side = random_.Chance(0.5f) ? 1 : -1;
  const bool downcast =
      random_.Chance(aversions.down_bias() + emotion.scores[kSadness]);
  const bool askance = random_.Chance(emotion.scores[kAnger]);
  Angles direction = {0.65f * side, -0.85f};
  if (!downcast && (askance || draw < chances.side)) {
    direction = {side, -0.2f};
  } else if (!downcast && draw < chances.side + chances.up) {
    direction = {0.7f * side, 0.7f};
  }
  offset_ = direction * aversions.angle_deg() * random_.Uniform(0.8f, 1.2f) *
            (thinking ? 1.3f : 1);
  cause_ = cause;
  until_ = context_.scene.time +
           mean_s * std::clamp(random_.Normal(1, spread), 0.35f, 2.0f);
  dipping_ = false;
}

void Aversions::End() {
  if (offset_ != Angles(0)) patience_ = random_.Uniform(0.4f, 1.6f);
  offset_ = {0, 0};
  cause_ = "";
  dipping_ = false;
}

void Aversions::Retarget() {
  if (dipping_) return;
  End();
  patience_ = std::max(patience_, 0.3f);
}

void Aversions::Dip() {
  offset_ = {0, -kDipDegrees};
  cause_ = "arrival";
  until_ = context_.scene.time + kDipS;
  dipping_ = true;
}

void Aversions::TakeTurnCues(float away_share) {
  const double now = context_.scene.time;
  const DialogueState state = context_.dialogue().next;
  if (const DialogueState before = std::exchange(state_, state);
      before != state) {
    const bool opens =
        state == DialogueState::kThinking || state == DialogueState::kSpeaking;
    opening_until_ = opens ? now + kOpeningS : -1;
    // A thought runs on into the first words, but not into anything else.
    if (before == DialogueState::kSpeaking ||
        (before == DialogueState::kThinking && !opens))
      End();
    if (before == DialogueState::kThinking) until_ = std::min(until_, now + 1);
  }
  if (now > opening_until_ || away_share == 0) return;
  opening_until_ = -1;
  const v1::GazeAversions& aversions = context_.profile().gaze().aversions();
  const float left_s = context_.speech.seconds_left;
  if (state == DialogueState::kThinking) {
    Begin("thinking", aversions.thinking_s(), 0.36f, true);
  } else if (offset_ == Angles(0) && (left_s < 0 || left_s > kShortReplyS) &&
             random_.Chance(aversions.turn_start_chance())) {
    Begin("turn_start", aversions.turn_start_s(), 0.48f, true);
  }
}

void Aversions::Update(const v1::GazeRow& row, float away_share) {
  TakeTurnCues(away_share);
  const v1::GazeAversions& aversions = context_.profile().gaze().aversions();
  const SpeechReading& speech = context_.speech;
  const bool speaking = state_ == DialogueState::kSpeaking;
  const bool turn_ends = speaking && speech.seconds_left >= 0 &&
                         speech.seconds_left < aversions.turn_end_s();
  const bool barred = away_share == 0 || turn_ends;
  if (context_.scene.time >= until_ || (barred && !dipping_)) End();
  if (barred || offset_ != Angles(0)) return;

  const bool thinking = row.aversion() == v1::AVERSION_KIND_THINKING;
  const float mean_s =
      thinking ? aversions.thinking_s()
               : (speaking ? aversions.speaking_s() : aversions.listening_s());
  patience_ -= context_.scene.dt * away_share / ((1 - away_share) * mean_s);
  if (patience_ <= 0)
    Begin(thinking ? "thinking" : "comfort", mean_s, thinking ? 0.36f : 0.2f,
          thinking);
}

}  // namespace mien
