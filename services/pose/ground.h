#ifndef MIEN_SERVICES_POSE_GROUND_H_
#define MIEN_SERVICES_POSE_GROUND_H_

#include <cmath>

#include "glm/gtc/quaternion.hpp"
#include "services/pose/rotation.h"

// Places and directions as seen from above. A point on the ground is (x, z).

namespace mien {

inline glm::vec2 OnGround(const glm::vec3& point) { return {point.x, point.z}; }

inline float GroundDistance(const glm::vec3& a, const glm::vec3& b) {
  return std::hypot(a.x - b.x, a.z - b.z);
}

// The cosine of the angle between two directions, or 1 if either is vertical.
inline float GroundCosine(const glm::vec3& a, const glm::vec3& b) {
  const float lengths =
      std::sqrt((a.x * a.x + a.z * a.z) * (b.x * b.x + b.z * b.z));
  return lengths > 1e-6f ? (a.x * b.x + a.z * b.z) / lengths : 1;
}

// Degrees to the left of +Z.
inline float Heading(const glm::vec2& direction) {
  return std::atan2(direction.x, direction.y) / kRadiansPerDegree;
}

inline float Heading(const glm::quat& rotation) {
  return Heading(OnGround(Forward(rotation)));
}

inline glm::quat Yaw(float degrees) {
  return glm::angleAxis(degrees * kRadiansPerDegree, glm::vec3(0, 1, 0));
}

}  // namespace mien

#endif  // MIEN_SERVICES_POSE_GROUND_H_
