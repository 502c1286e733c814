#include "services/speech/audio/opus_stream.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "opus.h"

namespace mien {
namespace {

constexpr int kBitsPerSecond = 40'000;
constexpr int kMaxPacketBytes = 400;

OpusEncoder* AsEncoder(std::vector<std::max_align_t>& block) {
  return reinterpret_cast<OpusEncoder*>(block.data());
}

}  // namespace

OpusStream::OpusStream(int sample_rate_hz)
    : rate_hz_(sample_rate_hz <= 16000   ? 16000
               : sample_rate_hz <= 24000 ? 24000
                                         : 48000),
      resampler_(sample_rate_hz, rate_hz_),
      encoder_(opus_encoder_get_size(1) / sizeof(std::max_align_t) + 1) {
  OpusEncoder* encoder = AsEncoder(encoder_);
  // This mode leaves out the speech coder, which takes several times the CPU.
  opus_encoder_init(encoder, rate_hz_, 1, OPUS_APPLICATION_RESTRICTED_LOWDELAY);
  opus_encoder_ctl(encoder, OPUS_SET_BITRATE(kBitsPerSecond));
  opus_encoder_ctl(encoder, OPUS_SET_COMPLEXITY(3));
  opus_encoder_ctl(encoder, OPUS_GET_LOOKAHEAD(&delay_samples_));
}

Packets OpusStream::Push(std::span<const float> samples, bool last) {
  const int size = static_cast<int>(std::lround(rate_hz_ * kPacketS));
  std::vector<float> input = resampler_.Push(samples, last);
  input.insert(input.begin(), held_.begin(), held_.end());
  if (last) input.resize(input.size() + delay_samples_ + size - 1);
  Packets packets{.first = packets_,
                  .delay_s = static_cast<float>(delay_samples_) / rate_hz_};
  auto next = input.begin();
  for (; input.end() - next >= size; next += size, ++packets_) {
    std::array<unsigned char, kMaxPacketBytes> packet;
    const int bytes =
        std::max(opus_encode_float(AsEncoder(encoder_), &*next, size,
                                   packet.data(), packet.size()),
                 0);
    packets.sizes.push_back(bytes);
    packets.bytes.append(packet.begin(), packet.begin() + bytes);
  }
  held_.assign(next, input.end());
  return packets;
}

}  // namespace mien
