#ifndef MIEN_SERVICES_RIG_LIMBS_H_
#define MIEN_SERVICES_RIG_LIMBS_H_

#include <vector>

#include "services/rig/bone_name.h"
#include "services/rig/rest_skeleton.h"

namespace mien {

inline constexpr int kFingerCount = 5;
inline constexpr int kPhalanxCount = 3;

constexpr Bone OnSide(Bone left, BodySide side) {
  return side == BodySide::kRight ? MirrorBone(left) : left;
}

// Fingers count from the thumb, and joints from the hand.
constexpr Bone FingerBone(BodySide side, int finger, int joint) {
  return OnSide(static_cast<Bone>(kLeftThumbMetacarpal + finger +
                                  2 * kFingerCount * joint),
                side);
}

// Shares out a spine of any length, given from the bottom, between the spine,
// chest and upper chest.
inline void AssignSpine(const std::vector<int>& spine, BoneMap& bones) {
  const size_t count = spine.size();
  if (count >= 1) bones[kSpine] = spine[0];
  if (count >= 2) bones[kChest] = spine[count == 2 ? 1 : (count - 1) / 2];
  // Of five, as in Unreal, the last is too near the neck to bend the chest.
  if (count >= 3) bones[kUpperChest] = spine[count < 5 ? count - 1 : count - 2];
}

}  // namespace mien

#endif  // MIEN_SERVICES_RIG_LIMBS_H_
