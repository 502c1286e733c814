#include "services/speech/audio/pcm.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace mien {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr float kFullScale = 32768;

size_t SampleBytes(v1::PcmEncoding encoding) {
  if (encoding == v1::PCM_ENCODING_FLOAT32) return 4;
  return encoding == v1::PCM_ENCODING_MULAW || encoding == v1::PCM_ENCODING_ALAW
             ? 1
             : 2;
}

template <typename Sample>
Sample Load(const char* bytes) {
  Sample sample;
  std::memcpy(&sample, bytes, sizeof sample);
  return sample;
}

// G.711 codes hold a sign, a 3-bit exponent and a 4-bit mantissa.
int FromMuLaw(uint8_t code) {
  code = ~code;
  const int size = ((((code & 15) << 3) + 132) << ((code >> 4) & 7)) - 132;
  return code & 128 ? -size : size;
}

int FromALaw(uint8_t code) {
  code ^= 0x55;
  const int exponent = (code >> 4) & 7;
  const int step = ((code & 15) << 4) + 8;
  const int size = exponent == 0 ? step : (step + 256) << (exponent - 1);
  return code & 128 ? size : -size;
}

float Decode(v1::PcmEncoding encoding, const char* bytes) {
  switch (encoding) {
    case v1::PCM_ENCODING_FLOAT32: {
      const auto sample = Load<float>(bytes);
      return std::isnan(sample) ? 0 : std::clamp(sample, -1.0f, 1.0f);
    }
    case v1::PCM_ENCODING_MULAW:
      return FromMuLaw(*bytes) / kFullScale;
    case v1::PCM_ENCODING_ALAW:
      return FromALaw(*bytes) / kFullScale;
    default:
      return Load<int16_t>(bytes) / kFullScale;
  }
}

}  // namespace

size_t PcmFrameBytes(const v1::Pcm& pcm) {
  return SampleBytes(pcm.encoding()) * std::max(pcm.channels(), 1U);
}

std::vector<float> DecodePcm(const v1::Pcm& pcm, std::string& remainder) {
  const std::string bytes = remainder + pcm.data();
  const v1::PcmEncoding encoding = pcm.encoding();
  const size_t channels = std::max(pcm.channels(), 1U);
  std::vector<float> samples(bytes.size() / PcmFrameBytes(pcm));
  const char* next = bytes.data();
  for (float& sample : samples) {
    for (size_t i = 0; i < channels; ++i, next += SampleBytes(encoding))
      sample += Decode(encoding, next) / channels;
  }
  remainder = bytes.substr(next - bytes.data());
  return samples;
}

}  // namespace mien
