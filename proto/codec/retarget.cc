#include "proto/codec/retarget.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mien/v1/rig.pb.h"
#include "proto/codec/geometry.h"
#include "proto/codec/status_macros.h"

namespace mien {
namespace {

constexpr int kMatrixSize = 12;

template <typename Terms, typename Weights>
void SumWeights(const FaceWeights& face, const Terms& terms, Weights& weights) {
  for (const auto& term : terms) {
    weights[term.target].weight += face[term.channel] * term.gain;
  }
  for (auto& sum : weights) sum.weight = std::clamp(sum.weight, 0.0F, 1.0F);
}

}  // namespace

absl::StatusOr<Retargeter> Retargeter::Create(const v1::Binding& binding) {
  Retargeter retargeter;
  retargeter.hips_height_ = binding.hips_height();
  for (const v1::BoneBinding& bone : binding.bones()) {
    MIEN_RETURN_IF_ERROR(retargeter.AddBone(bone));
  }
  MIEN_RETURN_IF_ERROR(retargeter.AddFace(binding));
  return retargeter;
}

absl::Status Retargeter::AddBone(const v1::BoneBinding& binding) {
  const auto fault = [this](const char* cause) {
    return absl::InvalidArgumentError(
        absl::StrCat("binding.bones[", joints_.size(), "].", cause));
  };
  const std::optional<Bone> bone = FindBone(binding.bone());
  if (!bone && !binding.bone().empty()) {
    return fault("bone: not a VRM 1.0 bone name");
  }
  if (binding.chain().empty()) return fault("chain: empty");
  const int numbers = binding.translation_size();
  if (numbers != 0 && numbers != kMatrixSize) {
    return fault("translation: needs 12 numbers or none");
  }
  Joint joint = {.target = {.bone = bone.value_or(kNoBone),
                            .node = binding.node(),
                            .has_translation = numbers != 0},
                 .pre = FromProto(binding.pre()),
                 .post = FromProto(binding.post()),
                 .first_link = static_cast<uint32_t>(links_.size())};
  for (const v1::Link& link : binding.chain()) {
    if (link.bone() >= kBoneCount) return fault("chain: no such bone");
    links_.push_back({static_cast<Bone>(link.bone()), link.inverse(),
                      FromProto(link.offset())});
  }
  joint.end_link = links_.size();
  for (int i = 0; i < numbers; ++i) {
    joint.to_translation[i % 4][i / 4] = binding.translation(i);
  }
  joints_.push_back(joint);
  return absl::OkStatus();
}

absl::Status Retargeter::AddFace(const v1::Binding& binding) {
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> morph_slots;
  std::map<std::string, uint32_t> expression_slots;
  for (const v1::FaceBinding& face : binding.face()) {
    if (face.channel() >= kFaceChannelCount) {
      return absl::InvalidArgumentError(
          absl::StrCat("binding.face: no channel ", face.channel()));
    }
    for (const v1::MorphGain& gain : face.morphs()) {
      const auto [slot, added] =
          morph_slots.try_emplace({gain.node(), gain.morph()}, morphs_.size());
      if (added) morphs_.push_back({gain.node(), gain.morph()});
      morph_terms_.push_back({face.channel(), slot->second, gain.gain()});
    }
    for (const v1::ExpressionGain& gain : face.expressions()) {
      const auto [slot, added] =
          expression_slots.try_emplace(gain.name(), expressions_.size());
      if (added) expressions_.push_back({gain.name()});
      expression_terms_.push_back({face.channel(), slot->second, gain.gain()});
    }
  }
  return absl::OkStatus();
}

NodePose Retargeter::PoseJoint(const Joint& joint, const Pose& pose) const {
  glm::quat rotation(1, 0, 0, 0);
  glm::vec3 translation(0);
  NodePose node = joint.target;
  for (uint32_t i = joint.first_link; i < joint.end_link; ++i) {
    const Link& link = links_[i];
    glm::quat turn = pose.rotations.Get(link.bone);
    if (link.inverse) turn = glm::conjugate(turn);
    if (node.has_translation) {
      glm::vec3 move = link.offset;
      if (link.bone == kHips) move += pose.hips * hips_height_;
      translation += rotation * (link.inverse ? turn * -move : move);
    }
    rotation = i == joint.first_link ? turn : rotation * turn;
  }
  node.rotation = joint.pre * rotation * joint.post;
  if (node.has_translation) {
    node.translation = joint.to_translation * glm::vec4(translation, 1);
  }
  return node;
}

void Retargeter::Apply(const CharacterFrame& frame, RigPose& pose) const {
  pose.nodes.resize(joints_.size());
  for (size_t i = 0; i < joints_.size(); ++i) {
    pose.nodes[i] = PoseJoint(joints_[i], frame.pose);
  }
  pose.morphs = morphs_;
  pose.expressions = expressions_;
  SumWeights(frame.face, morph_terms_, pose.morphs);
  SumWeights(frame.face, expression_terms_, pose.expressions);
}

RigPose Retargeter::Apply(const CharacterFrame& frame) const {
  RigPose pose;
  Apply(frame, pose);
  return pose;
}

}  // namespace mien
