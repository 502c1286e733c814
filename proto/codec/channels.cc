#include "proto/codec/channels.h"

namespace mien {
namespace {

// A joint is as fine as its lever on the skin is long. From the hips to the
// eyes, the limit on gaze direction is the tighter one.
constexpr float RotationScale(int rotation) {
  if (rotation == kRootRotation) return 32768;
  if (rotation <= kRightEye) return 9216;
  if (rotation == kJaw) return 256;
  if (rotation < kLeftThumbMetacarpal) {
    // A leg's joint, then an arm's, from the body outward.
    constexpr float kLimbs[] = {5632, 7168, 3072, 6144, 1024, 4096, 256, 2048};
    return kLimbs[(rotation - kLeftUpperLeg) / 2];
  }
  constexpr float kFingers[] = {576, 384, 224};
  return kFingers[(rotation - kLeftThumbMetacarpal) / 10];
}

}  // namespace

constexpr std::array<float, kRotationCount> kRotationScales = [] {
  std::array<float, kRotationCount> scales{};
  for (int i = 0; i < kRotationCount; ++i) scales[i] = RotationScale(i);
  return scales;
}();

}  // namespace mien
