#include "services/pose/clip.h"

namespace mien {

void AlignHemispheres(Clip& clip) {
  Rotations previous;
  for (Pose& key : clip.keys) {
    for (int i = 0; i < kBoneCount; ++i) {
      const auto bone = static_cast<Bone>(i);
      const glm::quat rotation = key.rotations.Get(bone);
      if (glm::dot(rotation, previous.Get(bone)) < 0) {
        key.rotations.Set(bone, -rotation);
      }
    }
    previous = key.rotations;
  }
}

}  // namespace mien
