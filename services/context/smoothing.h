#ifndef MIEN_SERVICES_CONTEXT_SMOOTHING_H_
#define MIEN_SERVICES_CONTEXT_SMOOTHING_H_

#include <algorithm>
#include <cmath>
#include "glm/geometric.hpp"
#include "glm/vec2.hpp"

namespace mien {

// e to the power -x for x >= 0, within 0.003, without a library call.
inline float Decay(float x) {
  const float half =
      1 / (1 + x * (0.5f + x * (0.125f + x * (1.0f / 48 + x / 300))));
  return half * half;
}

// Moves `value` exponentially toward `target`, the same at any tick rate.
template <typename T>
void Approach(T& value, const T& target, float time_constant_s, float dt) {
  value =
      target + (value - target) * Decay(dt / std::max(time_constant_s, 1e-4f));
}

// Moves `value` toward `target` at a speed of 1 in `seconds`, and arrives
// exactly.
inline void Ramp(float& value, float target, float seconds, float dt) {
  const float step = dt / std::max(seconds, 1e-4f);
  value = std::clamp(target, value - step, value + step);
}

// `step`, shortened to at most `most`.
inline glm::vec2 Shortened(const glm::vec2& step, float most) {
  const float squared = glm::dot(step, step);
  return squared <= most * most ? step : step * (most / std::sqrt(squared));
}

// From 0 to 1 with no speed at either end.
inline float Ease(float progress) {
  const float t = std::clamp(progress, 0.0f, 1.0f);
  return t * t * (3 - 2 * t);
}

// A critically damped follower: it starts and stops smoothly.
template <typename T>
struct Spring {
  // `lag_s` is how far it trails a target that moves steadily.
  void Follow(const T& target, float lag_s, float dt) {
    const float rate = 2 / std::max(lag_s, 1e-4f);
    const float decay = Decay(rate * dt);
    const T offset = value - target;
    const T drive = (velocity + offset * rate) * dt;
    velocity = (velocity - drive * rate) * decay;
    value = target + (offset + drive) * decay;
  }

  T value{0};
  T velocity{0};
};

}  // namespace mien

#endif  // MIEN_SERVICES_CONTEXT_SMOOTHING_H_
