#include "client_sdk/cpp/playback/interpolate.h"

#include <cmath>

namespace mien {
namespace {

// The loops here are shaped for the compiler to vectorise on any target.
template <size_t kCount>
void Mix(const std::array<float, kCount>& a, const std::array<float, kCount>& b,
         float t, std::array<float, kCount>& __restrict out) {
  for (size_t i = 0; i < kCount; ++i) out[i] = a[i] + (b[i] - a[i]) * t;
}

void Mix(const Rotations& a, const Rotations& b, float t,
         Rotations& __restrict out) {
  constexpr int kLanes = (kBoneCount + 7) / 8 * 8;
  const float s = 1 - t;
  for (int i = 0; i < kLanes; ++i) {
    // The shorter way round.
    const float u = std::copysign(t, a.x[i] * b.x[i] + a.y[i] * b.y[i] +
                                         a.z[i] * b.z[i] + a.w[i] * b.w[i]);
    const float x = a.x[i] * s + b.x[i] * u;
    const float y = a.y[i] * s + b.y[i] * u;
    const float z = a.z[i] * s + b.z[i] * u;
    const float w = a.w[i] * s + b.w[i] * u;
    const float scale = 1 / std::sqrt(x * x + y * y + z * z + w * w);
    out.x[i] = x * scale;
    out.y[i] = y * scale;
    out.z[i] = z * scale;
    out.w[i] = w * scale;
  }
}

}  // namespace

void Interpolate(const CharacterFrame& from, const CharacterFrame& to, float t,
                 CharacterFrame& out) {
  Mix(from.pose.rotations, to.pose.rotations, t, out.pose.rotations);
  out.pose.hips = from.pose.hips + (to.pose.hips - from.pose.hips) * t;
  out.position = from.position + (to.position - from.position) * t;
  out.rotation =
      from.rotation == to.rotation
          ? from.rotation
          : glm::normalize(glm::slerp(from.rotation, to.rotation, t));
  Mix(from.face, to.face, t, out.face);
  Mix(from.parameters, to.parameters, t, out.parameters);
}

}  // namespace mien
