#ifndef MIEN_SERVICES_RIG_LIMB_SHAPES_H_
#define MIEN_SERVICES_RIG_LIMB_SHAPES_H_

#include <vector>

#include "services/rig/bone_name.h"
#include "services/rig/rest_skeleton.h"

namespace mien {

// Nodes from the body outwards.
using Chain = std::vector<int>;

// The armature as branches, each of which follows its longest way down.
class Branches {
 public:
  explicit Branches(const RestSkeleton& skeleton);

  double Reach(int node) const { return reach_[node]; }
  // Of nodes at one place, it has only the first.
  Chain From(int node) const;
  // The farthest-reaching children first, and only a few.
  std::vector<int> Below(int node) const;

 private:
  const RestSkeleton& skeleton_;
  std::vector<double> reach_;
  std::vector<int> next_;
};

// These find the joints along a chain of at least three nodes.
void AssignLeg(const RestSkeleton& skeleton, const Chain& chain,
               const glm::dvec3& up, BodySide side, BoneMap& bones);

// `chest` is midway between the arms, and `leg_length` gives the scale.
void AssignArm(const RestSkeleton& skeleton, const Branches& branches,
               const Chain& chain, const glm::dvec3& chest, double leg_length,
               BodySide side, BoneMap& bones);

}  // namespace mien

#endif  // MIEN_SERVICES_RIG_LIMB_SHAPES_H_
