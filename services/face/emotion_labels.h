#ifndef MIEN_SERVICES_FACE_EMOTION_LABELS_H_
#define MIEN_SERVICES_FACE_EMOTION_LABELS_H_

#include <optional>

#include "absl/status/statusor.h"
#include "glm/vec2.hpp"
#include "services/context/readings.h"

namespace mien {
namespace v1 {
class SetEmotion;
}  // namespace v1

using Scores = std::array<float, kEmotionCount>;

// One emotion, perhaps with some of a second. At intensity 0 it is neutral.
struct Feeling {
  Scores ToScores() const;

  Emotion emotion = kJoy;
  float intensity = 0;
  Emotion second = kJoy;
  // A share of the intensity.
  float second_share = 0;
};

// Checks the input's own fields. Errors start with the field's name.
absl::StatusOr<Feeling> ReadFeeling(const v1::SetEmotion& input);

// Valence and arousal.
glm::vec2 Affect(Emotion emotion);
// Whether `other` can stay beside `emotion`, as disgust can beside anger.
bool IsCompanion(Emotion emotion, Emotion other);

}  // namespace mien

#endif  // MIEN_SERVICES_FACE_EMOTION_LABELS_H_
