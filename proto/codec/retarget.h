#ifndef MIEN_PROTO_CODEC_RETARGET_H_
#define MIEN_PROTO_CODEC_RETARGET_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "glm/gtc/quaternion.hpp"
#include "glm/mat4x3.hpp"
#include "glm/vec3.hpp"
#include "proto/codec/pose.h"

namespace mien {
namespace v1 {
class Binding;
class BoneBinding;
}  // namespace v1

// Marks a node that is no bone, and only moves along with one.
inline constexpr Bone kNoBone = static_cast<Bone>(kBoneCount);

// A node's transform in its parent's space. It keeps its rest scale.
struct NodePose {
  Bone bone = kHips;
  uint32_t node = 0;
  glm::quat rotation{1, 0, 0, 0};
  // If false, the node keeps its rest translation.
  bool has_translation = false;
  glm::vec3 translation{0};
};

struct MorphWeight {
  uint32_t node = 0;
  uint32_t morph = 0;
  float weight = 0;
};

struct ExpressionWeight {
  std::string name;
  float weight = 0;
};

// A frame in one avatar's own terms. Each node, morph and expression appears
// once, and the nodes are in the binding's order.
struct RigPose {
  std::vector<NodePose> nodes;
  std::vector<MorphWeight> morphs;
  std::vector<ExpressionWeight> expressions;
};

// Applies a binding to frames.
class Retargeter {
 public:
  // Refuses a binding that names a bone or channel outside the stream.
  static absl::StatusOr<Retargeter> Create(const v1::Binding& binding);

  // Allocates nothing when `pose` comes from an earlier call.
  void Apply(const CharacterFrame& frame, RigPose& pose) const;
  RigPose Apply(const CharacterFrame& frame) const;

 private:
  struct Link {
    Bone bone;
    bool inverse;
    glm::vec3 offset;
  };
  struct Joint {
    NodePose target;
    glm::quat pre;
    glm::quat post;
    uint32_t first_link;
    uint32_t end_link;
    glm::mat4x3 to_translation;
  };
  struct Term {
    uint32_t channel;
    uint32_t target;
    float gain;
  };

  Retargeter() = default;
  absl::Status AddBone(const v1::BoneBinding& binding);
  absl::Status AddFace(const v1::Binding& binding);
  NodePose PoseJoint(const Joint& joint, const Pose& pose) const;

  std::vector<Joint> joints_;
  std::vector<Link> links_;
  float hips_height_ = 0;
  // With weights of zero.
  std::vector<MorphWeight> morphs_;
  std::vector<ExpressionWeight> expressions_;
  std::vector<Term> morph_terms_;
  std::vector<Term> expression_terms_;
};

}  // namespace mien

#endif  // MIEN_PROTO_CODEC_RETARGET_H_
