#ifndef MIEN_SERVICES_FACE_EMOTIONS_H_
#define MIEN_SERVICES_FACE_EMOTIONS_H_

#include <optional>

#include "services/context/character_context.h"
#include "services/face/emotion_labels.h"

namespace mien {

// How one character's passing emotion and mood come and go.
class Emotions {
 public:
  explicit Emotions(CharacterContext& context) : context_(context) {}

  // `input` is valid.
  void Set(const v1::SetEmotion& input);
  // Call when the profile may have changed.
  void Wake() { wake_at_ = 0; }

  // Writes the context's emotion reading. Returns whether it may have changed.
  bool Update() { return context_.scene.time >= wake_at_ && Advance(); }
  // Lets other characters catch the passing emotion.
  void Publish() const;

 private:
  struct Passing {
    Feeling feeling;
    float hold_s = 0;
  };

  bool Advance();
  void Begin(const Passing& passing);
  // These three return whether their scores are still on the move.
  bool MovePassing();
  bool MoveMood();
  bool MoveCaught();
  Scores Catch() const;

  CharacterContext& context_;
  // Until then nothing changes by itself.
  double wake_at_ = 0;
  bool started_ = false;

  Feeling feeling_;
  double began_ = kLongAgo;
  double ends_ = 0;
  bool sudden_ = false;
  // One that came while `feeling_` was still too new to replace.
  std::optional<Passing> waiting_;
  std::optional<Feeling> lock_;
  std::optional<Feeling> set_mood_;

  Scores passing_{};
  // The mood moves from the first to the second.
  Scores old_mood_{};
  Scores new_mood_{};
  float mood_progress_ = 1;
  Scores drift_{};
  Scores caught_{};
  Scores catching_{};
  double catch_at_ = 0;
};

}  // namespace mien

#endif  // MIEN_SERVICES_FACE_EMOTIONS_H_
