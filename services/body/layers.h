#ifndef MIEN_SERVICES_BODY_LAYERS_H_
#define MIEN_SERVICES_BODY_LAYERS_H_

#include <array>

#include "services/body/physique.h"
#include "services/pose/blending.h"

namespace mien {

// How much of each part of the body a layer takes, from 0 to 1.
struct Shares {
  float most() const {
    return std::max({hips, torso, arms[kLeft], arms[kRight]});
  }
  Shares operator*(float weight) const {
    return {hips * weight,
            torso * weight,
            {arms[kLeft] * weight, arms[kRight] * weight}};
  }

  // With the legs.
  float hips = 0;
  // With the neck and head.
  float torso = 0;
  std::array<float, 2> arms{};
};

// Moves `pose` toward `layer`.
void BlendShares(const Pose& layer, const Shares& shares, Pose& pose);

enum Layer : uint8_t {
  kLocomotionLayer,
  kTalkLayer,
  kActionLayer,
  kPointingLayer,
  kMovingTalkLayer,
  kTalkBeatLayer,
};
inline constexpr std::array<const char*, 6> kLayerNames = {
    "locomotion", "talk", "action", "pointing", "moving_talk", "talk_beat"};

// What the layers want.
struct Wishes {
  Shares talk;
  Shares action;
  std::array<float, 2> pointing{};
  float beat = 0;
  // How far talk has given way to moving talk, and that layer's full weight.
  float moving = 0;
  float moving_talk = 0;
};

// What the arbiter gives them. Talk, action and pointing are blended in that
// order, each over the last.
struct Grants {
  // Factors on what was wanted.
  float talk = 0;
  float moving_talk = 0;
  std::array<float, 2> pointing{};
  std::array<float, 2> beat{};
  // For posture and shifts of weight.
  float posture = 0;
};

Grants Arbitrate(const Wishes& wishes);

struct LayerWeight {
  float wanted;
  // What shows of it in the end, on the part where it shows most.
  float granted;
};
std::array<LayerWeight, kLayerNames.size()> LayerWeights(const Wishes& wishes);

}  // namespace mien

#endif  // MIEN_SERVICES_BODY_LAYERS_H_
