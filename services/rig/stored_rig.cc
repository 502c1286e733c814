#include "services/rig/stored_rig.h"

#include <algorithm>
#include <cmath>

namespace mien {

v1::StoredRig StoreRig(const Rig& rig) {
  const Proportions& proportions = rig.proportions;
  v1::StoredRig stored;
  *stored.mutable_rig() = rig.message;
  for (const glm::vec3& offset : proportions.offsets) {
    for (int axis = 0; axis < 3; ++axis) stored.add_offsets(offset[axis]);
  }
  stored.set_bones(proportions.present.to_ullong());
  stored.set_eyes_move(proportions.eyes_move);
  stored.set_eye_yaw(proportions.eye_range.yaw);
  stored.set_eye_up(proportions.eye_range.up);
  stored.set_eye_down(proportions.eye_range.down);
  return stored;
}

absl::StatusOr<std::shared_ptr<const Rig>> RestoreRig(
    const v1::StoredRig& stored) {
  const auto sane = [](float value) { return std::abs(value) < 1e4f; };
  const auto in_range = [](float degrees) {
    return degrees >= 0 && degrees < 1e4f;
  };
  if (stored.offsets_size() != 3 * kBoneCount ||
      !std::ranges::all_of(stored.offsets(), sane) ||
      !(stored.offsets(1) > 0) || !in_range(stored.eye_yaw()) ||
      !in_range(stored.eye_up()) || !in_range(stored.eye_down())) {
    return absl::InvalidArgumentError(
        "rig: its proportions are not those of a bound rig");
  }
  Rig rig = {.proportions = {.present = stored.bones(),
                             .eyes_move = stored.eyes_move(),
                             .eye_range = {stored.eye_yaw(), stored.eye_up(),
                                           stored.eye_down()}},
             .message = stored.rig()};
  for (int i = 0; i < stored.offsets_size(); ++i)
    rig.proportions.offsets[i / 3][i % 3] = stored.offsets(i);
  return std::make_shared<const Rig>(std::move(rig));
}

}  // namespace mien
