#include "services/rig/limb_shapes.h"

#include <algorithm>
#include <limits>

#include "services/rig/directions.h"
#include "services/rig/limbs.h"

namespace mien {
namespace {

constexpr size_t kMaxChain = 16;
constexpr size_t kMaxBranches = 12;

double Misfit(double value, double usual) {
  const double log = std::log(value / usual);
  return log * log;
}

// The chains of two or more joints that fan out from a hand, or from the palm
// bones that carry them.
std::vector<Chain> FingersBelow(const RestSkeleton& skeleton,
                                const Branches& branches, int hand) {
  std::vector<Chain> fingers;
  for (const int child : branches.Below(hand)) {
    std::vector<int> starts = branches.Below(child);
    std::erase_if(starts, [&](int node) {
      return branches.From(node).size() < kPhalanxCount;
    });
    if (starts.size() < 2) starts = {child};
    for (const int start : starts) {
      Chain chain = branches.From(start);
      if (chain.size() >= 2 && skeleton.Distance(hand, chain[1]) > 0)
        fingers.push_back(std::move(chain));
    }
  }
  return fingers;
}

void AssignFingers(const RestSkeleton& skeleton, std::vector<Chain> fingers,
                   BodySide side, BoneMap& bones) {
  if (fingers.size() < 2 || fingers.size() > kFingerCount) return;
  const int hand = bones[OnSide(kLeftHand, side)];
  const auto tip = [&](const Chain& chain) {
    return skeleton.Position(chain.back());
  };
  glm::dvec3 fan(0);
  for (const Chain& chain : fingers)
    fan += tip(chain) - skeleton.Position(hand);
  // The thumb stands apart, and is short of the others' reach.
  std::ranges::sort(fingers, {}, [&](const Chain& chain) {
    return glm::dot(tip(chain), fan);
  });
  const glm::dvec3 thumb = Across(tip(fingers[0]), Unit(fan));
  std::sort(fingers.begin() + 1, fingers.end(),
            [&](const Chain& a, const Chain& b) {
              const auto from_thumb = [&](const Chain& chain) {
                return glm::distance(
                    Across(skeleton.Position(chain[1]), Unit(fan)), thumb);
              };
              return from_thumb(a) < from_thumb(b);
            });
  for (int finger = 0; finger < std::ssize(fingers); ++finger) {
    const Chain& chain = fingers[finger];
    const bool in_palm = finger > 0 && chain.size() > kPhalanxCount &&
                         skeleton.Distance(hand, chain[0]) <
                             1.3 * skeleton.Distance(chain[0], chain[1]);
    for (int joint = 0;
         joint < kPhalanxCount && joint + in_palm < std::ssize(chain);
         ++joint) {
      bones[FingerBone(side, finger, joint)] = chain[joint + in_palm];
    }
  }
}

}  // namespace

Branches::Branches(const RestSkeleton& skeleton)
    : skeleton_(skeleton),
      reach_(skeleton.size()),
      next_(skeleton.size(), kNoNode) {
  for (int i = skeleton.size() - 1; i >= 0; --i) {
    const int node = skeleton.order[i];
    const int parent = skeleton[node].parent;
    if (parent == kNoNode || !skeleton[node].in_armature) continue;
    const double reach = reach_[node] + skeleton.Distance(parent, node);
    if (!std::isfinite(reach) || reach <= reach_[parent]) continue;
    reach_[parent] = reach;
    next_[parent] = node;
  }
}

Chain Branches::From(int node) const {
  Chain chain = {node};
  for (int n = next_[node]; n != kNoNode && chain.size() < kMaxChain;
       n = next_[n]) {
    if (skeleton_.Distance(chain.back(), n) > 1e-3 * reach_[node])
      chain.push_back(n);
  }
  return chain;
}

std::vector<int> Branches::Below(int node) const {
  std::vector<int> below = skeleton_[node].children;
  std::erase_if(below, [&](int child) {
    return !skeleton_[child].in_armature ||
           !std::isfinite(skeleton_.Distance(node, child));
  });
  std::ranges::stable_sort(below, std::greater(),
                           [this](int child) { return reach_[child]; });
  below.resize(std::min(below.size(), kMaxBranches));
  return below;
}

void AssignLeg(const RestSkeleton& skeleton, const Chain& chain,
               const glm::dvec3& up, BodySide side, BoneMap& bones) {
  const auto drop = [&](int node) {
    return glm::dot(skeleton.Position(chain[0]) - skeleton.Position(node), up);
  };
  const double whole = drop(std::ranges::max(chain, {}, drop));
  // A hip bone may come before the thigh, and the foot makes up the last drop.
  size_t thigh = 0;
  while (thigh + 3 < chain.size() && drop(chain[thigh + 1]) < 0.18 * whole)
    ++thigh;
  size_t ankle = thigh + 2;
  while (ankle + 1 < chain.size() && drop(chain[ankle]) < 0.78 * whole) ++ankle;
  const double halfway = (drop(chain[thigh]) + drop(chain[ankle])) / 2;
  bones[OnSide(kLeftUpperLeg, side)] = chain[thigh];
  bones[OnSide(kLeftLowerLeg, side)] = *std::ranges::min_element(
      chain.begin() + thigh + 1, chain.begin() + ankle, {},
      [&](int node) { return std::abs(drop(node) - halfway); });
  bones[OnSide(kLeftFoot, side)] = chain[ankle];
  if (ankle + 1 < chain.size())
    bones[OnSide(kLeftToes, side)] = chain[ankle + 1];
}

void AssignArm(const RestSkeleton& skeleton, const Branches& branches,
               const Chain& chain, const glm::dvec3& chest, double leg_length,
               BodySide side, BoneMap& bones) {
  std::array<size_t, 3> best = {0, 1, 2};
  double least = std::numeric_limits<double>::infinity();
  for (size_t wrist = 2; wrist < chain.size(); ++wrist) {
    const double fingers_bonus =
        FingersBelow(skeleton, branches, chain[wrist]).size() >= 3 ? 0.3 : 0;
    for (size_t elbow = 1; elbow < wrist; ++elbow) {
      for (size_t top = 0; top < elbow; ++top) {
        const double upper = skeleton.Distance(chain[top], chain[elbow]);
        const double lower = skeleton.Distance(chain[elbow], chain[wrist]);
        // An adult's ratios. Shoulders and legs vary more than the two halves.
        const double misfit =
            Misfit(upper / lower, 1.08) +
            0.5 * Misfit((upper + lower) / leg_length, 0.65) +
            0.5 * Misfit(glm::distance(skeleton.Position(chain[top]), chest) /
                             (upper + lower),
                         0.32) -
            fingers_bonus;
        if (misfit < least) {
          least = misfit;
          best = {top, elbow, wrist};
        }
      }
    }
  }
  if (best[0] > 0) bones[OnSide(kLeftShoulder, side)] = chain[0];
  bones[OnSide(kLeftUpperArm, side)] = chain[best[0]];
  bones[OnSide(kLeftLowerArm, side)] = chain[best[1]];
  bones[OnSide(kLeftHand, side)] = chain[best[2]];
  AssignFingers(skeleton, FingersBelow(skeleton, branches, chain[best[2]]),
                side, bones);
}

}  // namespace mien
