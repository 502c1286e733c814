#include "services/rig/bones_by_shape.h"

#include <algorithm>
#include <optional>

#include "services/rig/directions.h"
#include "services/rig/limb_shapes.h"
#include "services/rig/limbs.h"

namespace mien {
namespace {

constexpr size_t kMaxPairs = 48;

// Two chains from one node that could be mirror images.
struct Pair {
  int fork;
  Chain a;
  Chain b;
  double reach;
};

struct Body {
  const Pair* legs;
  const Pair* arms;
  // From the neck up.
  Chain neck;
  glm::dvec3 up;
  double score;
};

class ShapeMatcher {
 public:
  explicit ShapeMatcher(const RestSkeleton& skeleton)
      : skeleton_(skeleton), branches_(skeleton) {}

  BoneMap Match() {
    const std::vector<Pair> pairs = FindPairs();
    std::optional<Body> best;
    for (const Pair& legs : pairs) {
      for (const Pair& arms : pairs) {
        const std::optional<Body> body = TryBody(legs, arms);
        if (body && (!best || body->score > best->score)) best = body;
      }
    }
    if (!best) return bones_;
    AssignLimbs(*best);
    AssignTorso(*best);
    AssignEyes(best->up);
    const auto twice = [this](int node) {
      return node != kNoNode && std::ranges::count(bones_, node) > 1;
    };
    return std::ranges::any_of(bones_, twice) ? BoneMap() : bones_;
  }

 private:
  glm::dvec3 At(int node) const { return skeleton_.Position(node); }
  glm::dvec3 Middle(int a, int b) const { return (At(a) + At(b)) / 2.0; }
  glm::dvec3 Start(const Pair& pair) const {
    return Middle(pair.a[0], pair.b[0]);
  }
  glm::dvec3 Span(const Pair& pair) const {
    return At(pair.a[1]) - At(pair.b[1]);
  }

  // Only near the body, since one hand may hold a prop.
  bool AreAlike(int fork, const Chain& a, const Chain& b) const {
    const size_t count = std::min({a.size(), b.size(), size_t{4}});
    if (count < 3) return false;
    const double slack =
        0.05 * std::min(branches_.Reach(a[0]), branches_.Reach(b[0]));
    for (size_t i = 0; i < count; ++i) {
      if (std::abs(skeleton_.Distance(i ? a[i - 1] : fork, a[i]) -
                   skeleton_.Distance(i ? b[i - 1] : fork, b[i])) > slack) {
        return false;
      }
    }
    return skeleton_.Distance(a[1], b[1]) > slack;
  }

  // The longest.
  std::vector<Pair> FindPairs() const {
    std::vector<Pair> pairs;
    for (const int fork : skeleton_.order) {
      std::vector<Chain> chains;
      for (const int child : branches_.Below(fork))
        chains.push_back(branches_.From(child));
      for (size_t j = 1; j < chains.size(); ++j) {
        for (size_t i = 0; i < j; ++i) {
          if (AreAlike(fork, chains[i], chains[j])) {
            pairs.push_back(
                {fork, chains[i], chains[j], branches_.Reach(chains[j][0])});
          }
        }
      }
    }
    std::ranges::stable_sort(pairs, std::greater(), &Pair::reach);
    pairs.resize(std::min(pairs.size(), kMaxPairs));
    return pairs;
  }

  // The nodes that rise from `node` between the arms, up to where they fan out
  // into a face or hair.
  Chain Rising(int node, const Pair& arms, const glm::dvec3& up) const {
    Chain chain;
    while (true) {
      std::vector<int> children = branches_.Below(node);
      if (!chain.empty() && children.size() > (chain.size() == 1 ? 2U : 1U))
        break;
      std::erase_if(children, [&](int child) {
        const glm::dvec3 step = At(child) - At(node);
        return child == arms.a[0] || child == arms.b[0] ||
               Cosine(step, up) < CosDeg(60) ||
               std::abs(Cosine(step, Span(arms))) > 0.25;
      });
      if (children.empty()) break;
      node = children[0];
      chain.push_back(node);
    }
    return chain;
  }

  std::optional<Body> TryBody(const Pair& legs, const Pair& arms) const {
    const glm::dvec3 torso = Start(arms) - Start(legs);
    const glm::dvec3 drop = Middle(legs.a.back(), legs.b.back()) - Start(legs);
    const double length = glm::length(torso);
    if (Cosine(drop, torso) > -CosDeg(40) ||
        std::abs(Cosine(Span(legs), Span(arms))) < CosDeg(30) ||
        std::min(legs.reach, arms.reach) < 0.5 * length ||
        length < 0.15 * legs.reach) {
      return std::nullopt;
    }
    Body body = {.legs = &legs, .arms = &arms, .up = Unit(torso - drop)};
    body.neck = Rising(arms.fork, arms, body.up);
    if (body.neck.empty() ||
        skeleton_.CommonAncestor(legs.fork, arms.fork) == kNoNode)
      return std::nullopt;
    // Legs outreach a skirt, and arms spread wider than hair.
    body.score = glm::length(drop) +
                 0.5 * skeleton_.Distance(arms.a.back(), arms.b.back()) -
                 length / 2;
    return body;
  }

  // Toes show it best, then knees. glTF's own front is +Z.
  glm::dvec3 Front(const Body& body) const {
    BoneMap legs;
    AssignLeg(skeleton_, body.legs->a, body.up, BodySide::kLeft, legs);
    AssignLeg(skeleton_, body.legs->b, body.up, BodySide::kRight, legs);
    const auto middle = [&](Bone left) {
      return Middle(legs[left], legs[MirrorBone(left)]);
    };
    const glm::dvec3 axis = Unit(glm::cross(Span(*body.legs), body.up));
    double ahead =
        glm::dot(middle(kLeftLowerLeg) -
                     (middle(kLeftUpperLeg) + middle(kLeftFoot)) / 2.0,
                 axis);
    if (legs.Has(kLeftToes) && legs.Has(kRightToes))
      ahead = glm::dot(middle(kLeftToes) - middle(kLeftFoot), axis);
    if (std::abs(ahead) < 0.01 * body.legs->reach)
      ahead = glm::dot(Arc(kUpward, body.up) * kForward, axis);
    return ahead < 0 ? -axis : axis;
  }

  void AssignLimbs(const Body& body) {
    front_ = Front(body);
    const glm::dvec3 left = glm::cross(body.up, front_);
    for (const BodySide side : {BodySide::kLeft, BodySide::kRight}) {
      const auto on_side = [&](const Pair& pair) {
        return (glm::dot(Span(pair), left) > 0) == (side == BodySide::kLeft)
                   ? pair.a
                   : pair.b;
      };
      AssignLeg(skeleton_, on_side(*body.legs), body.up, side, bones_);
      const double leg_length = skeleton_.Distance(
          bones_[OnSide(kLeftUpperLeg, side)], bones_[OnSide(kLeftFoot, side)]);
      AssignArm(skeleton_, branches_, on_side(*body.arms), Start(*body.arms),
                leg_length, side, bones_);
    }
  }

  void AssignTorso(const Body& body) {
    int hips = skeleton_.CommonAncestor(body.legs->fork, body.arms->fork);
    // Biped hangs the thighs from the spine's first bone.
    const glm::dvec3 pelvis =
        Middle(bones_[kLeftUpperLeg], bones_[kRightUpperLeg]);
    if (const int parent = skeleton_[hips].parent;
        parent != kNoNode && glm::distance(At(parent), pelvis) <
                                 glm::distance(At(hips), pelvis) / 2) {
      hips = parent;
    }
    bones_[kHips] = hips;
    Chain neck = body.neck;
    // A last node further up than a neck is long marks the top of the skull.
    const double height = skeleton_.Distance(bones_[kLeftFoot], neck.back());
    if (neck.size() >= 2 && branches_.Below(neck.back()).empty() &&
        skeleton_.Distance(neck[0], neck.back()) > 0.095 * height) {
      neck.pop_back();
    }
    bones_[kHead] = neck.back();
    Chain spine = skeleton_.Between(hips, neck[0]);
    if (neck.size() > 1) {
      bones_[kNeck] = neck[0];
    } else if (spine.size() > 2 &&
               glm::dot(At(spine.back()) - Start(*body.arms), body.up) > 0) {
      bones_[kNeck] = spine.back();
      spine.pop_back();
    }
    AssignSpine(spine, bones_);
  }

  // Only where one pair alone could be the eyes, and not lids or brows.
  void AssignEyes(const glm::dvec3& up) {
    const int head = bones_[kHead];
    const glm::dvec3 left = glm::cross(up, front_);
    std::vector<int> eyes = branches_.Below(head);
    std::erase_if(eyes, [&](int node) {
      const glm::dvec3 offset = At(node) - At(head);
      return Cosine(offset, front_) < 0.3 || Cosine(offset, up) < 0.1 ||
             std::abs(Cosine(offset, left)) < 0.1 ||
             branches_.From(node).size() > 2;
    });
    if (eyes.size() != 2) return;
    const double across = Cosine(At(eyes[0]) - At(eyes[1]), left);
    if (std::abs(across) < CosDeg(10)) return;
    bones_[kLeftEye] = eyes[across > 0 ? 0 : 1];
    bones_[kRightEye] = eyes[across > 0 ? 1 : 0];
  }

  const RestSkeleton& skeleton_;
  Branches branches_;
  BoneMap bones_;
  glm::dvec3 front_{0};
};

}  // namespace

BoneMap FindBonesByShape(const RestSkeleton& skeleton) {
  return ShapeMatcher(skeleton).Match();
}

}  // namespace mien
