#ifndef MIEN_SERVICES_BODY_PHYSIQUE_H_
#define MIEN_SERVICES_BODY_PHYSIQUE_H_

#include <array>
#include <cmath>

#include "glm/vec2.hpp"
#include "services/pose/proportions.h"
#include "services/pose/rotation.h"

namespace mien {

enum Side : uint8_t { kLeft, kRight };
inline constexpr std::array<Side, 2> kSides = {kLeft, kRight};

constexpr Side Other(Side side) { return side == kLeft ? kRight : kLeft; }
// The sign of X on that side.
constexpr float Sign(Side side) { return side == kLeft ? 1 : -1; }
constexpr Bone OnSide(Bone left, Side side) {
  return side == kLeft ? left : MirrorBone(left);
}

// A point on the ground is (x, z).
inline glm::vec2 OnGround(const glm::vec3& point) { return {point.x, point.z}; }
// Degrees to the left of +Z.
inline float Heading(const glm::vec2& direction) {
  return std::atan2(direction.x, direction.y) / kRadiansPerDegree;
}
inline float Heading(const glm::quat& rotation) {
  return Heading(OnGround(rotation * glm::vec3(0, 0, 1)));
}
inline glm::quat Yaw(float degrees) {
  return glm::angleAxis(degrees * kRadiansPerDegree, glm::vec3(0, 1, 0));
}

// The shortest rotation between two unit vectors that are not opposite.
inline glm::quat Arc(const glm::vec3& from, const glm::vec3& to) {
  return glm::normalize(
      glm::quat(1.000001f + glm::dot(from, to), glm::cross(from, to)));
}

// The measures of an avatar that its motion is fitted to, in metres.
struct Physique {
  explicit Physique(const Proportions& proportions);

  float upper_arm;
  float forearm;
  // From the middle to a shoulder joint, and to a hip joint.
  float shoulder_x;
  float hip_x;
  // From the hip joints up to the shoulder joints.
  float trunk;
  float thigh;
  float shin;
  // The ankles' height above the ground.
  float ankle;
  // Against a standard adult's.
  float arm_scale;
  float leg_scale;
  float girth;
  // How far out a hanging arm is held, so that the hand clears the thigh.
  float hang_deg;
};

}  // namespace mien

#endif  // MIEN_SERVICES_BODY_PHYSIQUE_H_
