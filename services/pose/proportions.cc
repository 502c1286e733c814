#include "services/pose/proportions.h"

#include <utility>

namespace mien {
namespace {

Proportions MakeStandard() {
  // The middle and the left side; the right mirrors it.
  const std::pair<Bone, glm::vec3> offsets[] = {
      {kHips, {0, 0.95, 0}},
      {kSpine, {0, 0.09, 0}},
      {kChest, {0, 0.12, 0}},
      {kUpperChest, {0, 0.13, 0}},
      {kNeck, {0, 0.16, -0.01}},
      {kHead, {0, 0.08, 0.01}},
      {kLeftEye, {0.0315, 0.07, 0.075}},
      {kJaw, {0, 0.01, 0.02}},
      {kLeftUpperLeg, {0.09, -0.05, 0}},
      {kLeftLowerLeg, {0, -0.41, 0}},
      {kLeftFoot, {0, -0.41, 0}},
      {kLeftToes, {0, -0.06, 0.13}},
      {kLeftShoulder, {0.03, 0.12, 0}},
      {kLeftUpperArm, {0.14, 0, 0}},
      {kLeftLowerArm, {0.28, 0, 0}},
      {kLeftHand, {0.25, 0, 0}},
      {kLeftThumbMetacarpal, {0.025, -0.01, 0.025}},
      {kLeftThumbProximal, {0.028, 0, 0.028}},
      {kLeftThumbDistal, {0.022, 0, 0.022}},
      {kLeftIndexProximal, {0.09, 0, 0.025}},
      {kLeftIndexIntermediate, {0.04, 0, 0}},
      {kLeftIndexDistal, {0.024, 0, 0}},
      {kLeftMiddleProximal, {0.092, 0, 0.004}},
      {kLeftMiddleIntermediate, {0.044, 0, 0}},
      {kLeftMiddleDistal, {0.027, 0, 0}},
      {kLeftRingProximal, {0.087, 0, -0.016}},
      {kLeftRingIntermediate, {0.04, 0, 0}},
      {kLeftRingDistal, {0.025, 0, 0}},
      {kLeftLittleProximal, {0.079, 0, -0.034}},
      {kLeftLittleIntermediate, {0.032, 0, 0}},
      {kLeftLittleDistal, {0.019, 0, 0}}};
  Proportions standard;
  standard.present.set();
  for (const auto& [bone, offset] : offsets) {
    standard.offsets[MirrorBone(bone)] = {-offset.x, offset.y, offset.z};
    standard.offsets[bone] = offset;
  }
  return standard;
}

}  // namespace

const Proportions& StandardProportions() {
  static const Proportions standard = MakeStandard();
  return standard;
}

}  // namespace mien
