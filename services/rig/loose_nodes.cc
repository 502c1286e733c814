#include "services/rig/loose_nodes.h"

#include <algorithm>
#include <limits>

#include "services/rig/directions.h"
#include "services/rig/find_bones.h"
#include "services/rig/name_words.h"

namespace mien {
namespace {

constexpr size_t kMaxLooseNodes = 256;

bool Deforms(const RestNode& node) {
  const std::vector<std::string> words = NameWords(node.name);
  return node.joint && std::ranges::find(words, "def") != words.end();
}

double DistanceToSegment(const glm::dvec3& point, const glm::dvec3& a,
                         const glm::dvec3& b) {
  const glm::dvec3 along = Unit(b - a);
  return glm::distance(point, a + along * std::clamp(glm::dot(point - a, along),
                                                     0.0, glm::distance(a, b)));
}

// Words that tie a bone to the torso, though a limb may pass nearer.
bool BelongsToTorso(const RestNode& node) {
  const std::string name = Squashed(node.name);
  return name.find("pelvis") != std::string::npos ||
         name.find("breast") != std::string::npos;
}

bool BelongsToFace(const RestNode& node) {
  constexpr std::string_view kWords[] = {
      "jaw", "chin", "lip",  "tongue", "teeth",    "cheek", "nose",
      "ear", "lid",  "brow", "temple", "forehead", "eye"};
  const std::vector<std::string> words = NameWords(node.name);
  return std::ranges::find_first_of(words, kWords) != words.end();
}

Bone NearestBone(const RestSkeleton& skeleton, const BoneMap& bones, int node) {
  if (BelongsToFace(skeleton[node])) return kHead;
  const int end = BelongsToTorso(skeleton[node]) ? kHead : kBoneCount;
  Bone nearest = kHead;
  double least = skeleton.Distance(node, bones[kHead]);
  for (int child = kSpine; child < end; ++child) {
    if (bones[child] == kNoNode) continue;
    Bone bone = kBoneParents[child];
    while (bone != kHips && !bones.Has(bone)) bone = kBoneParents[bone];
    if (!bones.Has(bone)) continue;
    const double distance = DistanceToSegment(skeleton.Position(node),
                                              skeleton.Position(bones[bone]),
                                              skeleton.Position(bones[child]));
    if (distance < least) {
      least = distance;
      nearest = bone;
    }
  }
  return nearest;
}

}  // namespace

std::vector<LooseNode> FindLooseNodes(const RestSkeleton& skeleton,
                                      const BoneMap& bones) {
  std::vector<LooseNode> loose;
  if (!Deforms(skeleton[bones[kHead]])) return loose;
  std::vector<bool> carried(skeleton.size());
  for (const int node : skeleton.order) {
    const int parent = skeleton[node].parent;
    carried[node] = bones.Uses(node) || (parent != kNoNode && carried[parent]);
    if (carried[node] || !Deforms(skeleton[node])) continue;
    if (skeleton.IsAbove(node, bones[kHead])) continue;
    if (!CheckPosable(skeleton, node).ok()) continue;
    const Bone bone = NearestBone(skeleton, bones, node);
    if (skeleton.IsAbove(node, bones[bone])) continue;
    carried[node] = true;
    loose.push_back({node, bone});
    if (loose.size() == kMaxLooseNodes) break;
  }
  return loose;
}

}  // namespace mien
