#include "services/body/layers.h"

namespace mien {
namespace {

// What is left of posture under an action of the upper body.
constexpr float kPostureUnderAction = 0.75f;

// 1 for `root` and all that hangs from it.
constexpr Lanes Branch(Bone root) {
  Lanes lanes{};
  lanes[root] = 1;
  return WithBranches(lanes);
}

constexpr Lanes kUpperBody = Branch(kSpine);
constexpr Lanes kLeftArm = Branch(kLeftShoulder);
constexpr Lanes kRightArm = Branch(kRightShoulder);

}  // namespace

BoneMask MaskOf(const Shares& shares) {
  BoneMask mask;
  mask.hips_displacement = shares.hips;
  const float upper = shares.torso - shares.hips;
  const float left = shares.arms[kLeft] - shares.torso;
  const float right = shares.arms[kRight] - shares.torso;
  for (int i = 0; i < kLaneCount; ++i) {
    mask.bones[i] =
        std::max(0.0f, shares.hips + upper * kUpperBody[i] +
                           left * kLeftArm[i] + right * kRightArm[i]);
  }
  return mask;
}

void BlendShares(const Pose& layer, const Shares& shares, Pose& pose) {
  if (shares.most() > 0) BlendPose(layer, 1, MaskOf(shares), pose);
}

float BlendFarArms(Pose& layer, float weight, const BoneMask& mask,
                   Pose& pose) {
  float nearness = 1;
  for (const Bone bone :
       {kLeftUpperArm, kRightUpperArm, kLeftHand, kRightHand}) {
    const glm::quat from = pose.rotations.Get(bone);
    const glm::quat to = layer.rotations.Get(bone);
    const float share = weight * mask.bones[bone];
    const glm::quat mixed =
        glm::normalize(from * std::copysign(1 - share, from.w) +
                       to * std::copysign(share, to.w));
    if (mask.bones[bone] > 0)
      nearness = std::min(
          nearness, glm::dot(from, to) * std::copysign(1.0f, from.w * to.w));
    pose.rotations.Set(bone, mixed);
    layer.rotations.Set(bone, mixed);
  }
  BlendPose(layer, weight, mask, pose);
  return 2 * std::acos(std::max(nearness, -1.0f)) / kRadiansPerDegree;
}

Grants Arbitrate(const Wishes& wishes) {
  // An action of the whole body ducks every overlay.
  const float free = 1 - wishes.action.hips;
  Grants grants = {
      .talk = free * (1 - wishes.moving),
      .moving_talk = free * wishes.moving * wishes.moving_talk,
      .posture = free * (1 - (1 - kPostureUnderAction) * wishes.action.torso)};
  for (const Side side : kSides) {
    grants.pointing[side] = free * (1 - wishes.action.arms[side]);
    grants.beat[side] = grants.pointing[side] * (1 - wishes.pointing[side]);
  }
  return grants;
}

std::array<LayerWeight, kLayerNames.size()> LayerWeights(const Wishes& wishes) {
  const Grants grants = Arbitrate(wishes);
  float talk = wishes.talk.torso * (1 - wishes.action.torso);
  float pointing = 0;
  float beat = 0;
  for (const Side side : kSides) {
    const float pointed = wishes.pointing[side] * grants.pointing[side];
    pointing = std::max(pointing, pointed);
    talk = std::max(talk, wishes.talk.arms[side] *
                              (1 - wishes.action.arms[side]) * (1 - pointed));
    beat = std::max(beat, wishes.beat * grants.beat[side]);
  }
  return {
      {{1, 1 - wishes.action.hips},
       {wishes.talk.most(), talk * grants.talk},
       {wishes.action.most(), wishes.action.most()},
       {std::max(wishes.pointing[kLeft], wishes.pointing[kRight]), pointing},
       {wishes.talk.most() * wishes.moving, talk * grants.moving_talk},
       {wishes.beat, beat}}};
}

}  // namespace mien
