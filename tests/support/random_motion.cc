#include "tests/support/random_motion.h"

#include <algorithm>
#include <cmath>

#include "services/context/random.h"

namespace mien {

CharacterFrame RandomMotion(uint64_t seed, int tick) {
  Random random(seed, "motion");
  const auto wave = [&](float size) {
    const int style = random.Below(4);
    const float phase = random.Uniform(0, 6);
    const double rate = random.Uniform(0, style == 1 ? 0.01f : 0.3f);
    const int step = style == 0 ? 0 : (style == 3 ? tick / 7 * 7 : tick);
    return size * static_cast<float>(std::sin(phase + rate * step));
  };
  const auto vector = [&](float size) {
    return glm::vec3{wave(size), wave(size), wave(size)};
  };

  CharacterFrame frame;
  for (int bone = 0; bone < kBoneCount; ++bone) {
    frame.pose.rotations.Set(static_cast<Bone>(bone), glm::quat(vector(1)));
  }
  frame.pose.hips = vector(0.2f);
  frame.position = vector(20);
  frame.rotation = glm::quat(vector(4));
  for (float& weight : frame.face) weight = std::clamp(wave(1.3f), 0.0f, 1.0f);
  for (float& parameter : frame.parameters) parameter = wave(5);
  return frame;
}

}  // namespace mien
