#ifndef MIEN_SERVICES_RIG_T_POSE_H_
#define MIEN_SERVICES_RIG_T_POSE_H_

#include <array>
#include <optional>

#include "services/rig/rest_skeleton.h"

namespace mien {

// How a rest pose becomes the T-pose.
struct TPose {
  // From the scene's axes to those of T-pose space.
  glm::dquat standing{1, 0, 0, 0};
  // Each bone's whole rotation from rest to the T-pose, `standing` included.
  std::array<glm::dquat, kBoneCount> turns;
  // In T-pose space and metres, for absent bones too.
  std::array<glm::dvec3, kBoneCount> positions;
  double metres_per_unit = 1;
  // The floor's height at rest, along the standing body's Y, in metres.
  double floor = 0;
};

// Fills `turns`, given `standing`: limbs and fingers straight, palms down, and
// the torso and feet as at rest.
void StraightenLimbs(const RestSkeleton& skeleton, const BoneMap& bones,
                     TPose& pose);

// Fills the rest, given `turns`. `between_eyes` is in the scene at rest, for a
// rig that states it.
void PlaceBones(const RestSkeleton& skeleton, const BoneMap& bones,
                const std::optional<glm::dvec3>& between_eyes, TPose& pose);

}  // namespace mien

#endif  // MIEN_SERVICES_RIG_T_POSE_H_
