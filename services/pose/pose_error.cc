#include "services/pose/pose_error.h"

#include <algorithm>

#include "services/pose/model_space.h"
#include "services/pose/rotation.h"

namespace mien {
namespace {

constexpr float kSkinMetres = 0.03f;

}  // namespace

void PoseErrorMeter::Add(const CharacterFrame& solved,
                         const CharacterFrame& decoded,
                         const Proportions& proportions) {
  const Points offsets = BoneOffsets(proportions);
  ModelPose a;
  ModelPose b;
  ToModelSpace(solved.pose, offsets, a);
  ToModelSpace(decoded.pose, offsets, b);
  for (int i = 0; i < kBoneCount; ++i) {
    const auto bone = static_cast<Bone>(i);
    const glm::mat3 a_axes = glm::mat3_cast(a.rotations.Get(bone));
    const glm::mat3 b_axes = glm::mat3_cast(b.rotations.Get(bone));
    const glm::vec3 shift = a.positions.Get(bone) - b.positions.Get(bone);
    float worst = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const glm::vec3 swing = (a_axes[axis] - b_axes[axis]) * kSkinMetres;
      worst = std::max(
          worst, glm::dot(swing, swing) + 2 * std::abs(glm::dot(swing, shift)));
    }
    const float mm = 1000 * std::sqrt(glm::dot(shift, shift) + worst);
    skin_max_mm_ = std::max(skin_max_mm_, mm);
    ++histogram_[static_cast<size_t>(
        std::fmin(mm * 1000, histogram_.size() - 1))];
    ++samples_;
    if (bone == kLeftEye || bone == kRightEye) {
      eye_max_deg_ =
          std::max(eye_max_deg_, DegreesBetween(a_axes[2], b_axes[2]));
    }
  }
  for (int i = 0; i < kFaceChannelCount; ++i) {
    face_max_ = std::max(face_max_, std::abs(solved.face[i] - decoded.face[i]));
  }
}

double PoseErrorMeter::SkinP99Mm() const {
  int64_t below = 0;
  size_t micrometres = 0;
  while (below * 100 < samples_ * 99) below += histogram_[micrometres++];
  return static_cast<double>(micrometres) / 1000;
}

}  // namespace mien
