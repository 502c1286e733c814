#include "proto/codec/detail.h"

#include <algorithm>
#include <cmath>

namespace mien {

void RelaxFingers(int precision, Channels& values) {
  // In stereographic coordinates: a curl of 22 degrees, and 10 for a thumb.
  constexpr float kCurl = 0.096f;
  constexpr float kThumbBend = 0.044f;
  for (int bone = kLeftThumbMetacarpal; bone < kBoneCount; ++bone) {
    const int finger = (bone - kLeftThumbMetacarpal) % 10;
    const bool thumb = finger % 5 == 0;
    const float steps = (finger < 5 ? 1.0f : -1.0f) * kRotationScales[bone] *
                        static_cast<float>(precision) / kUnitPrecision;
    values[kXChannels + bone] = 0;
    values[kYChannels + bone] =
        thumb ? static_cast<int32_t>(kThumbBend * steps) : 0;
    values[kZChannels + bone] =
        thumb ? 0 : static_cast<int32_t>(-kCurl * steps);
  }
}

void RestFace(Channels& values) {
  std::fill(&values[kFaceChannels], &values[kParameterChannels], 0);
  for (const int axis : {kXChannels, kYChannels, kZChannels})
    values[axis + kJaw] = 0;
}

}  // namespace mien
