#include "services/face/expressions.h"

#include <algorithm>

namespace mien {
namespace {

// One channel, or a left one and, where it has a weight, the right one after
// it.
struct Part {
  Emotion emotion;
  FaceChannel channel;
  float weight;
  float right_weight = 0;
  // The score from which it shows: a smile parts the lips only when it is
  // broad.
  float from = 0;
};

// After the action units that go with each emotion. The sides differ a little,
// as they do in people.
constexpr Part kParts[] = {
    {kJoy, kMouthSmileLeft, 0.95f, 0.9f},
    {kJoy, kCheekSquintLeft, 0.6f, 0.55f},
    {kJoy, kEyeSquintLeft, 0.22f, 0.22f},
    {kJoy, kBrowOuterUpLeft, 0.15f, 0.12f},
    {kJoy, kMouthUpperUpLeft, 0.3f, 0.3f, 0.45f},
    {kJoy, kMouthLowerDownLeft, 0.25f, 0.25f, 0.45f},
    {kJoy, kJawOpen, 0.08f, 0, 0.6f},

    {kTrust, kMouthSmileLeft, 0.46f, 0.4f},
    {kTrust, kCheekSquintLeft, 0.22f, 0.2f},
    {kTrust, kBrowInnerUp, 0.22f},

    {kFear, kBrowInnerUp, 1},
    {kFear, kBrowOuterUpLeft, 0.3f, 0.3f},
    {kFear, kBrowDownLeft, 0.2f, 0.2f},
    {kFear, kEyeWideLeft, 1, 1},
    {kFear, kMouthStretchLeft, 0.7f, 0.65f},
    {kFear, kMouthFrownLeft, 0.35f, 0.35f},
    {kFear, kMouthLowerDownLeft, 0.3f, 0.3f, 0.3f},
    {kFear, kJawOpen, 0.16f, 0, 0.3f},

    {kSurprise, kBrowInnerUp, 0.8f},
    {kSurprise, kBrowOuterUpLeft, 1, 0.95f},
    {kSurprise, kEyeWideLeft, 0.95f, 0.95f},
    {kSurprise, kJawOpen, 0.42f, 0, 0.25f},
    {kSurprise, kMouthFunnel, 0.4f, 0, 0.25f},
    {kSurprise, kMouthFrownLeft, 0.2f, 0.2f},

    {kSadness, kBrowInnerUp, 1},
    {kSadness, kBrowDownLeft, 0.3f, 0.3f},
    {kSadness, kEyeBlinkLeft, 0.25f, 0.25f},
    {kSadness, kMouthFrownLeft, 0.85f, 0.8f},
    {kSadness, kMouthShrugLower, 0.4f},

    {kDisgust, kNoseSneerLeft, 0.95f, 0.8f},
    {kDisgust, kBrowDownLeft, 0.55f, 0.5f},
    {kDisgust, kEyeSquintLeft, 0.35f, 0.28f},
    {kDisgust, kCheekSquintLeft, 0.4f, 0.3f},
    {kDisgust, kMouthUpperUpLeft, 0.65f, 0.4f},
    {kDisgust, kMouthFrownLeft, 0.5f, 0.5f},

    {kAnger, kBrowDownLeft, 1, 1},
    {kAnger, kEyeSquintLeft, 0.3f, 0.3f},
    {kAnger, kEyeWideLeft, 0.4f, 0.4f},
    {kAnger, kNoseSneerLeft, 0.35f, 0.35f},
    {kAnger, kMouthPressLeft, 0.6f, 0.6f},
    {kAnger, kMouthFrownLeft, 0.7f, 0.7f},
    {kAnger, kJawForward, 0.25f},

    {kAnticipation, kBrowOuterUpLeft, 0.6f, 0.4f},
    {kAnticipation, kBrowInnerUp, 0.35f},
    {kAnticipation, kEyeWideLeft, 0.45f, 0.45f},
    {kAnticipation, kMouthSmileLeft, 0.35f, 0.25f},
    {kAnticipation, kMouthPressLeft, 0.25f, 0.25f},
};

}  // namespace

ArkitWeights Express(const Scores& scores, float expressiveness) {
  ArkitWeights face{};
  for (const Part& part : kParts) {
    const float score = scores[part.emotion] * expressiveness;
    if (score <= part.from) continue;
    const float amount = (score - part.from) / (1 - part.from);
    face[part.channel] += amount * part.weight;
    face[part.channel + 1] += amount * part.right_weight;
  }
  for (float& weight : face) weight = std::min(weight, 1.0f);
  return face;
}

}  // namespace mien
