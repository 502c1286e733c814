#include "services/face/emotions.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "mien/v1/face.pb.h"
#include "mien/v1/profile.pb.h"
#include "services/context/smoothing.h"

namespace mien {
namespace {

// Within half of a streamed step, a score has arrived.
constexpr float kArrived = 1.0f / 128;
constexpr double kCatchEveryS = 0.25;
constexpr float kCatchS = 0.6f;

Scores MoodOf(v1::Demeanour demeanour) {
  Scores mood{};
  if (demeanour == v1::DEMEANOUR_COMPOSED || demeanour == v1::DEMEANOUR_WARM)
    mood[kTrust] = 0.45f;
  if (demeanour == v1::DEMEANOUR_WARM) mood[kJoy] = 0.3f;
  if (demeanour == v1::DEMEANOUR_ENERGETIC) {
    mood[kJoy] = 0.45f;
    mood[kAnticipation] = 0.35f;
  }
  return mood;
}

// Returns whether any score had a way to go.
bool Follow(const Scores& targets, float rise_s, float fall_s, float dt,
            Scores& scores) {
  if (scores == targets) return false;
  for (int i = 0; i < kEmotionCount; ++i) {
    Approach(scores[i], targets[i], targets[i] > scores[i] ? rise_s : fall_s,
             dt);
    if (std::abs(scores[i] - targets[i]) < kArrived) scores[i] = targets[i];
  }
  return true;
}

}  // namespace

void Emotions::Set(const v1::SetEmotion& input) {
  Wake();
  const Feeling feeling = *ReadFeeling(input);
  if (input.kind() == v1::EMOTION_KIND_MOOD ||
      input.kind() == v1::EMOTION_KIND_LOCK) {
    (input.kind() == v1::EMOTION_KIND_MOOD ? set_mood_ : lock_) =
        feeling.intensity > 0 ? std::optional(feeling) : std::nullopt;
    return;
  }
  if (lock_) return;
  const v1::EmotionProfile& profile = context_.profile().face().emotion();
  waiting_ = {feeling, input.hold_s() > 0 ? input.hold_s() : profile.hold_s()};
  if (feeling_.intensity == 0 || feeling.emotion == feeling_.emotion ||
      feeling.intensity >= feeling_.intensity + profile.margin() ||
      context_.scene.time >= began_ + profile.protect_s())
    Begin(*waiting_);
}

void Emotions::Begin(const Passing& passing) {
  const v1::EmotionProfile& profile = context_.profile().face().emotion();
  Feeling next = passing.feeling;
  if (next.second_share == 0 && feeling_.intensity > 0 &&
      IsCompanion(next.emotion, feeling_.emotion)) {
    next.second = feeling_.emotion;
    next.second_share = profile.companion();
  }
  // A repeat only keeps the emotion going.
  if (next.emotion != feeling_.emotion ||
      next.intensity != feeling_.intensity) {
    sudden_ = next.intensity - passing_[next.emotion] >= profile.margin();
    began_ = context_.scene.time;
    feeling_ = next;
  }
  ends_ = context_.scene.time + passing.hold_s;
  waiting_.reset();
}

bool Emotions::MovePassing() {
  const v1::EmotionProfile& profile = context_.profile().face().emotion();
  const double now = context_.scene.time;
  if (waiting_ && now >= began_ + profile.protect_s()) Begin(*waiting_);
  if (now >= ends_) feeling_ = {};
  Feeling shown = lock_.value_or(feeling_);
  const bool overshoots =
      !lock_ && sudden_ && now < began_ + profile.overshoot_s();
  if (overshoots) shown.intensity *= profile.overshoot();
  // One emotion gives way to the next as fast as that comes.
  const float rise_s = 1 / profile.rise_rate();
  return Follow(shown.ToScores(), rise_s,
                shown.intensity > 0 ? rise_s : 1 / profile.decay_rate(),
                context_.scene.dt, passing_) ||
         overshoots || waiting_;
}

bool Emotions::MoveMood() {
  const v1::EmotionProfile& profile = context_.profile().face().emotion();
  const float dt = context_.scene.dt;
  const Scores wanted =
      set_mood_ ? set_mood_->ToScores() : MoodOf(profile.demeanour());
  if (wanted != new_mood_) {
    for (int i = 0; i < kEmotionCount; ++i)
      old_mood_[i] =
          std::lerp(old_mood_[i], new_mood_[i], Ease(mood_progress_));
    new_mood_ = wanted;
    // A character arrives in its mood.
    mood_progress_ = started_ ? 0 : 1;
  }
  Ramp(mood_progress_, 1, profile.mood_s(), dt);
  bool drifts = false;
  for (int i = 0; i < kEmotionCount; ++i) {
    const float gain = profile.mood_drift() * passing_[i];
    drift_[i] = std::clamp(
        drift_[i] + dt * (gain > 0 ? gain : -profile.mood_recovery()), 0.0f,
        profile.mood_drift_cap());
    drifts |= drift_[i] > 0;
  }
  return drifts || mood_progress_ < 1;
}

Scores Emotions::Catch() const {
  const v1::EmotionProfile& profile = context_.profile().face().emotion();
  const Participant& self = context_.self();
  Scores scores{};
  if (profile.contagion() == 0) return scores;
  for (const Participant& other : context_.scene.participants) {
    if (other.emotion_score == 0 || &other == &self) continue;
    const float nearness = 1 - glm::distance(other.position, self.position) /
                                   profile.contagion_m();
    scores[other.emotion] =
        std::max(scores[other.emotion],
                 std::min(profile.contagion() * other.emotion_score * nearness,
                          profile.contagion_cap()));
  }
  return scores;
}

bool Emotions::MoveCaught() {
  if (context_.scene.time >= catch_at_) {
    catch_at_ = context_.scene.time + kCatchEveryS;
    catching_ = Catch();
  }
  return Follow(catching_, kCatchS, kCatchS, context_.scene.dt, caught_);
}

bool Emotions::Advance() {
  bool moving = MovePassing();
  moving |= MoveMood();
  moving |= MoveCaught();
  started_ = true;

  // A passing emotion hides the mood, or anger would wear a resting smile.
  const float hidden = std::min(1.6f * std::ranges::max(passing_), 1.0f);
  EmotionReading& reading = context_.emotion;
  glm::vec2 affect(0);
  for (int i = 0; i < kEmotionCount; ++i) {
    const float mood =
        old_mood_[i] + (new_mood_[i] - old_mood_[i]) * Ease(mood_progress_);
    const float resting =
        (mood_progress_ < 1 ? mood : new_mood_[i]) + drift_[i] + caught_[i];
    const bool agrees =
        passing_[i] > 0 && i == lock_.value_or(feeling_).emotion;
    reading.scores[i] = std::min(
        std::max(passing_[i], resting * (agrees ? 1 : 1 - hidden)), 1.0f);
    affect += reading.scores[i] * Affect(static_cast<Emotion>(i));
  }
  reading.valence = std::clamp(affect.x, -1.0f, 1.0f);
  reading.arousal = std::clamp(affect.y, -1.0f, 1.0f);

  wake_at_ = moving                   ? 0
             : feeling_.intensity > 0 ? ends_
                                      : std::numeric_limits<double>::infinity();
  if (context_.profile().face().emotion().contagion() > 0 ||
      catching_ != Scores{})
    wake_at_ = std::min(wake_at_, catch_at_);
  return true;
}

void Emotions::Publish() const {
  const auto* strongest = std::ranges::max_element(passing_);
  Participant& self = context_.scene.participants[context_.slot];
  self.emotion = static_cast<Emotion>(strongest - passing_.begin());
  self.emotion_score = std::min(*strongest, 1.0f);
}

}  // namespace mien
