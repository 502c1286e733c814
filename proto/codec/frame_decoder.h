#ifndef MIEN_PROTO_CODEC_FRAME_DECODER_H_
#define MIEN_PROTO_CODEC_FRAME_DECODER_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "proto/codec/channels.h"
#include "proto/codec/pose.h"

namespace mien {

// Follows one character through the frames of one subscription.
class CharacterDecoder {
 public:
  // Decodes the record at the front of `poses` and removes it from there. Safe
  // on any bytes. After an error, predicted records are refused until a sync or
  // self-contained one arrives.
  absl::Status Decode(std::string_view& poses, CharacterFrame& frame);

 private:
  Channels values_{};
  Channels velocities_{};
  // 0 until a record has given the whole state.
  int precision_ = 0;
};

}  // namespace mien

#endif  // MIEN_PROTO_CODEC_FRAME_DECODER_H_
