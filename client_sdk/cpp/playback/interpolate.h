#ifndef MIEN_CLIENT_SDK_CPP_PLAYBACK_INTERPOLATE_H_
#define MIEN_CLIENT_SDK_CPP_PLAYBACK_INTERPOLATE_H_

#include "proto/codec/pose.h"

namespace mien {

// `t` runs from 0 at `from` to 1 at `to`. Values that are equal in both come
// out exact. `out` is neither of them.
void Interpolate(const CharacterFrame& from, const CharacterFrame& to, float t,
                 CharacterFrame& out);

}  // namespace mien

#endif  // MIEN_CLIENT_SDK_CPP_PLAYBACK_INTERPOLATE_H_
