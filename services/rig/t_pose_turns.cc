#include "services/pose/proportions.h"
#include "services/rig/directions.h"
#include "services/rig/limbs.h"
#include "services/rig/t_pose.h"

namespace mien {
namespace {

glm::dvec3 StandardOffset(Bone bone) {
  return StandardProportions().offsets[bone];
}

class Straightener {
 public:
  Straightener(const RestSkeleton& skeleton, const BoneMap& bones, TPose& pose)
      : skeleton_(skeleton), bones_(bones), turns_(pose.turns) {
    turns_.fill(pose.standing);
  }

  void Run() {
    FaceForward();
    for (const BodySide side : {BodySide::kLeft, BodySide::kRight}) {
      Aim(OnSide(kLeftUpperLeg, side),
          {OnSide(kLeftLowerLeg, side), OnSide(kLeftFoot, side)}, -kUpward);
      Aim(OnSide(kLeftLowerLeg, side), {OnSide(kLeftFoot, side)}, -kUpward);
      LowerFoot(side);
      StraightenArm(side);
      StraightenHand(side);
      for (int finger = 0; finger < kFingerCount; ++finger)
        StraightenFinger(side, finger);
    }
  }

 private:
  // At rest. Zero if either bone is absent.
  glm::dvec3 Span(Bone from, Bone to) const {
    if (!bones_.Has(from) || !bones_.Has(to)) return glm::dvec3(0);
    return skeleton_.Position(bones_[to]) - skeleton_.Position(bones_[from]);
  }

  // Turns a bone with its parent, and then until `span` lies along `direction`.
  void Point(Bone bone, const glm::dvec3& span, const glm::dvec3& direction) {
    const glm::dquat inherited = turns_[kBoneParents[bone]];
    turns_[bone] = Arc(inherited * span, direction) * inherited;
  }

  // The same for the first of `ends` that the rig has.
  void Aim(Bone bone, std::initializer_list<Bone> ends,
           const glm::dvec3& direction) {
    glm::dvec3 span(0);
    for (const Bone end : ends) {
      if (IsZero(span)) span = Span(bone, end);
    }
    Point(bone, span, direction);
  }

  void Twist(Bone bone, double angle, const glm::dvec3& axis) {
    turns_[bone] = glm::angleAxis(angle, axis) * turns_[bone];
  }

  // A head that is turned or tilted at rest shows it in the line of its eyes.
  void FaceForward() {
    const glm::dvec3 line = turns_[kHead] * Span(kRightEye, kLeftEye);
    const double level = Cosine(line, kLeftward);
    if (level > CosDeg(3) || level <= 0) return;
    const glm::dquat turn = Arc(line, kLeftward) * turns_[kHead];
    for (const Bone bone : {kHead, kLeftEye, kRightEye, kJaw})
      turns_[bone] = turn;
  }

  // A foot stays as at rest, heels and all, unless no one could stand on it so.
  void LowerFoot(BodySide side) {
    const Bone foot = OnSide(kLeftFoot, side);
    const Bone toes = OnSide(kLeftToes, side);
    const glm::dvec3 span = Span(foot, toes);
    if (IsZero(span) || Cosine(turns_[foot] * span, kForward) > CosDeg(75))
      return;
    Point(foot, span, StandardOffset(toes));
    turns_[toes] = turns_[foot];
  }

  void StraightenArm(BodySide side) {
    const Bone upper = OnSide(kLeftUpperArm, side);
    const Bone lower = OnSide(kLeftLowerArm, side);
    const Bone hand = OnSide(kLeftHand, side);
    const glm::dvec3 out = Unit(StandardOffset(lower));
    Aim(upper, {lower, hand}, out);
    // A clearly bent elbow shows its hinge, which must fold the arm forwards.
    const glm::dvec3 forearm = turns_[upper] * Span(lower, hand);
    if (Cosine(forearm, out) < CosDeg(25) &&
        Cosine(Across(forearm, out), kForward) > CosDeg(70)) {
      Twist(upper, TwistAngle(forearm, kForward, out), out);
    }
    Aim(lower, {hand}, out);
  }

  void StraightenHand(BodySide side) {
    const Bone hand = OnSide(kLeftHand, side);
    glm::dvec3 knuckles(0);
    glm::dvec3 standard_knuckles(0);
    std::vector<Bone> present;
    for (int finger = 1; finger < kFingerCount; ++finger) {
      const Bone knuckle = FingerBone(side, finger, 0);
      if (!bones_.Has(knuckle)) continue;
      knuckles += Span(hand, knuckle);
      standard_knuckles += StandardOffset(knuckle);
      present.push_back(knuckle);
    }
    Point(hand, knuckles, standard_knuckles);
    if (present.size() < 2) return;
    const glm::dvec3 axis = Unit(standard_knuckles);
    const double roll = TwistAngle(
        turns_[hand] * Span(present.back(), present[0]),
        StandardOffset(present[0]) - StandardOffset(present.back()), axis);
    Twist(hand, roll, axis);
    // The forearm takes half, or the skin would pinch at the wrist.
    Twist(kBoneParents[hand], roll / 2, Unit(StandardOffset(hand)));
  }

  // From a finger's last bone to the leaf at its tip, if it has one.
  glm::dvec3 Tip(Bone bone) const {
    if (!bones_.Has(bone) || skeleton_[bones_[bone]].children.size() != 1)
      return glm::dvec3(0);
    const int node = bones_[bone];
    const glm::dvec3 span = skeleton_.Position(skeleton_[node].children[0]) -
                            skeleton_.Position(node);
    // Exporters that know no tips add leaves in arbitrary directions.
    return Cosine(span, Span(kBoneParents[bone], bone)) > CosDeg(60)
               ? span
               : glm::dvec3(0);
  }

  void StraightenFinger(BodySide side, int finger) {
    const glm::dvec3 direction = StandardOffset(FingerBone(side, finger, 1));
    for (int joint = 0; joint < kPhalanxCount; ++joint) {
      const Bone bone = FingerBone(side, finger, joint);
      const bool last = joint + 1 == kPhalanxCount ||
                        !bones_.Has(FingerBone(side, finger, joint + 1));
      Point(bone,
            last ? Tip(bone) : Span(bone, FingerBone(side, finger, joint + 1)),
            direction);
    }
  }

  const RestSkeleton& skeleton_;
  const BoneMap& bones_;
  std::array<glm::dquat, kBoneCount>& turns_;
};

}  // namespace

void StraightenLimbs(const RestSkeleton& skeleton, const BoneMap& bones,
                     TPose& pose) {
  Straightener(skeleton, bones, pose).Run();
}

}  // namespace mien
