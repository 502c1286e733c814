#ifndef MIEN_CLIENT_SDK_CPP_INCLUDE_MIEN_AXES_H_
#define MIEN_CLIENT_SDK_CPP_INCLUDE_MIEN_AXES_H_

#include <cstdint>

#include "glm/gtc/quaternion.hpp"
#include "glm/vec3.hpp"

namespace mien {

// An engine's axes and unit, as its glTF importer converts to them.
enum class Axes : uint8_t {
  // Right-handed, Y up, metres. A character faces +Z. They are Godot's too.
  kGltf,
  // Left-handed, Y up, metres. A character faces +Z.
  kUnity,
  // Left-handed, Z up, centimetres. A character faces +Y, as skeletal meshes
  // do.
  kUnreal,
};

// For directions. It is its own inverse.
inline glm::vec3 ChangeAxes(Axes axes, const glm::vec3& v) {
  return axes == Axes::kUnity    ? glm::vec3(-v.x, v.y, v.z)
         : axes == Axes::kUnreal ? glm::vec3(v.x, v.z, v.y)
                                 : v;
}

// The same for rotations. A mirror reverses the sense of a turn.
inline glm::quat ChangeAxes(Axes axes, const glm::quat& q) {
  return axes == Axes::kGltf
             ? q
             : glm::quat(q.w, -ChangeAxes(axes, glm::vec3(q.x, q.y, q.z)));
}

inline float UnitsPerMetre(Axes axes) {
  return axes == Axes::kUnreal ? 100 : 1;
}

// For positions.
inline glm::vec3 ToEngine(Axes axes, const glm::vec3& p) {
  return ChangeAxes(axes, p) * UnitsPerMetre(axes);
}
inline glm::vec3 FromEngine(Axes axes, const glm::vec3& p) {
  return ChangeAxes(axes, p) / UnitsPerMetre(axes);
}

}  // namespace mien

#endif  // MIEN_CLIENT_SDK_CPP_INCLUDE_MIEN_AXES_H_
