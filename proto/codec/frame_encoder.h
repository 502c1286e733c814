#ifndef MIEN_PROTO_CODEC_FRAME_ENCODER_H_
#define MIEN_PROTO_CODEC_FRAME_ENCODER_H_

#include <cstddef>
#include <string>

#include "proto/codec/channels.h"
#include "proto/codec/pose.h"

namespace mien {

// No record is longer, with room for the writer's overrun.
inline constexpr size_t kMaxRecordBytes = 2 * 8 * kChannelCount + 128;

// Turns one character's frames into records for v1::Frame::poses.
class CharacterEncoder {
 public:
  // `size` is the character's reach over a standard adult's.
  explicit CharacterEncoder(float size = 1);

  // Takes the next frame and appends its record, for decoders that have had
  // all the earlier ones. The first record needs none before it.
  void Encode(const CharacterFrame& frame, std::string& poses);

  // The last frame again, for a decoder that will follow Encode from here on.
  void AppendSync(std::string& poses) const;
  // The last frame again, for a decoder that may have nothing else.
  void AppendSelfContained(std::string& poses) const;

  bool started() const { return started_; }

 private:
  alignas(32) Channels values_{};
  alignas(32) Channels velocities_{};
  int precision_;
  bool started_ = false;
};

}  // namespace mien

#endif  // MIEN_PROTO_CODEC_FRAME_ENCODER_H_
