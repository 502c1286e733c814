#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "proto/codec/frame_decoder.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::string_view poses(reinterpret_cast<const char*>(data), size);
  mien::CharacterDecoder decoder;
  mien::CharacterFrame frame;
  while (decoder.Decode(poses, frame).ok()) {
    if (!(std::abs(glm::length(frame.rotation) - 1) < 1e-3f)) std::abort();
  }
  return 0;
}
