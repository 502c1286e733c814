#ifndef MIEN_SERVICES_RIG_DIRECTIONS_H_
#define MIEN_SERVICES_RIG_DIRECTIONS_H_

#include <cmath>

#include "glm/geometric.hpp"
#include "glm/gtc/quaternion.hpp"

namespace mien {

inline constexpr glm::dvec3 kLeftward{1, 0, 0};
inline constexpr glm::dvec3 kUpward{0, 1, 0};
inline constexpr glm::dvec3 kForward{0, 0, 1};

// Zero for a vector that is too short to have a direction.
inline glm::dvec3 Unit(const glm::dvec3& v) {
  const double length = glm::length(v);
  return length > 1e-9 ? v / length : glm::dvec3(0);
}

inline bool IsZero(const glm::dvec3& v) { return Unit(v) == glm::dvec3(0); }

inline double Cosine(const glm::dvec3& a, const glm::dvec3& b) {
  return glm::dot(Unit(a), Unit(b));
}

inline double CosDeg(double degrees) { return std::cos(glm::radians(degrees)); }

// The part of `v` at right angles to a unit `axis`.
inline glm::dvec3 Across(const glm::dvec3& v, const glm::dvec3& axis) {
  return v - axis * glm::dot(v, axis);
}

// The shortest rotation between two directions; none if either is zero.
inline glm::dquat Arc(const glm::dvec3& from, const glm::dvec3& to) {
  if (IsZero(from) || IsZero(to)) return {1, 0, 0, 0};
  return {Unit(from), Unit(to)};
}

// The angle about a unit `axis` that takes `from` nearest to `to`, in radians.
inline double TwistAngle(const glm::dvec3& from, const glm::dvec3& to,
                         const glm::dvec3& axis) {
  const glm::dvec3 a = Unit(Across(from, axis));
  const glm::dvec3 b = Unit(Across(to, axis));
  if (IsZero(a) || IsZero(b)) return 0;
  return std::atan2(glm::dot(glm::cross(a, b), axis), glm::dot(a, b));
}

}  // namespace mien

#endif  // MIEN_SERVICES_RIG_DIRECTIONS_H_
