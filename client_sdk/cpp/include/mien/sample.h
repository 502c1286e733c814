#ifndef MIEN_CLIENT_SDK_CPP_INCLUDE_MIEN_SAMPLE_H_
#define MIEN_CLIENT_SDK_CPP_INCLUDE_MIEN_SAMPLE_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "mien/v1/rig.pb.h"
#include "proto/codec/pose.h"
#include "proto/codec/retarget.h"

namespace mien {

// An avatar that streamed poses can be put on.
struct BoundRig {
  static absl::StatusOr<std::shared_ptr<const BoundRig>> Create(
      v1::Binding binding);

  // Allocates nothing when `pose` comes from an earlier call.
  void Apply(const CharacterFrame& frame, RigPose& pose) const {
    retargeter.Apply(frame, pose);
  }

  v1::Binding binding;
  Retargeter retargeter;
};

struct CharacterSample {
  // Its place in the room, and its pose on the standard body and face.
  CharacterFrame frame;
  std::string id;
  // The rig that its producer gave it. Null in a subscription that omits rigs.
  std::shared_ptr<const BoundRig> rig;
  // The same pose in that rig's own bone spaces and morphs.
  RigPose pose;
};

// A room at one moment. Reuse it, and sampling allocates nothing.
struct RoomSample {
  // Null if there is no such character.
  const CharacterSample* Find(std::string_view id) const;

  // The moment shown, in seconds on the clock of the frames' `server_time_ms`.
  double room_time_s = 0;
  // In the roster's order.
  std::vector<CharacterSample> characters;
};

}  // namespace mien

#endif  // MIEN_CLIENT_SDK_CPP_INCLUDE_MIEN_SAMPLE_H_
