#include "proto/codec/frame_encoder.h"

#include <cmath>

#include "proto/codec/bits.h"
#include "proto/codec/channel_groups.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "proto/codec/frame_encoder.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace mien::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Every part of the channels starts at a multiple of 8.
constexpr hn::CappedTag<float, 8> kFloats;
constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
using Floats = hn::Vec<decltype(kFloats)>;

// Keeps every residual within 31 bits, whatever the input.
HWY_INLINE void StoreRounded(Floats steps, int32_t* to) {
  const Floats limit = hn::Set(kFloats, 2.5e8f);
  const Floats bounded = hn::Min(hn::Max(steps, hn::Neg(limit)), limit);
  hn::StoreU(hn::NearestInt(hn::IfThenZeroElse(hn::IsNaN(steps), bounded)),
             kInts, to);
}

void Quantise(const CharacterFrame& frame, int precision, Channels& values) {
  const float factor = static_cast<float>(precision) / kUnitPrecision;
  const Rotations& rotations = frame.pose.rotations;
  const Floats one = hn::Set(kFloats, 1);
  for (size_t i = 0; i < kRotationCount; i += hn::Lanes(kFloats)) {
    const auto is_root =
        hn::Iota(kFloats, i) == hn::Set(kFloats, kRootRotation);
    const auto load = [&](const Lanes& bones, float root) HWY_ATTR {
      return hn::IfThenElse(is_root, hn::Set(kFloats, root),
                            hn::Load(kFloats, &bones[i]));
    };
    const Floats w = load(rotations.w, frame.rotation.w);
    const Floats scale =
        hn::LoadU(kFloats, &kRotationScales[i]) * hn::Set(kFloats, factor);
    // Of q and -q, the one with w >= 0.
    const Floats gain = hn::CopySign(scale / (one + hn::Abs(w)), w);
    StoreRounded(load(rotations.x, frame.rotation.x) * gain,
                 &values[kXChannels + i]);
    StoreRounded(load(rotations.y, frame.rotation.y) * gain,
                 &values[kYChannels + i]);
    StoreRounded(load(rotations.z, frame.rotation.z) * gain,
                 &values[kZChannels + i]);
  }

  alignas(32) std::array<float, kChannelCount - kPositionChannels> rest{};
  for (int axis = 0; axis < 3; ++axis) {
    rest[axis] = frame.position[axis] * kPositionScale;
    rest[kHipsChannels - kPositionChannels + axis] =
        frame.pose.hips[axis] * kHipsScale * factor;
  }
  for (int i = 0; i < kFaceChannelCount; ++i) {
    rest[kFaceChannels - kPositionChannels + i] = frame.face[i] * kFaceScale;
  }
  for (int i = 0; i < kMaxParameters; ++i) {
    rest[kParameterChannels - kPositionChannels + i] =
        frame.parameters[i] * kParameterScale;
  }
  for (size_t i = 0; i < rest.size(); i += hn::Lanes(kFloats)) {
    StoreRounded(hn::Load(kFloats, &rest[i]), &values[kPositionChannels + i]);
  }
}

constexpr size_t kGroupCount = std::size(kChannelGroups);

// Channels ready to be written.
struct Numbers {
  alignas(32) Channels zigzag;
  // For each group, 1 more than the order of its codes, or 0 if all are zero.
  std::array<int, kGroupCount> headers;
};

void Prepare(const Channels& channels, Numbers& numbers) {
  alignas(32) Channels widths;
  for (size_t i = 0; i < kChannelCount; i += hn::Lanes(kInts)) {
    const auto value = hn::LoadU(kInts, &channels[i]);
    const auto zigzag = hn::ShiftLeft<1>(value) ^ hn::ShiftRight<31>(value);
    const auto exponent =
        hn::ShiftRight<23>(hn::BitCast(kInts, hn::ConvertTo(kFloats, zigzag)));
    hn::Store(zigzag, kInts, &numbers.zigzag[i]);
    hn::Store(hn::Max(exponent - hn::Set(kInts, 126), hn::Zero(kInts)), kInts,
              &widths[i]);
  }
  // Unrolled, each index and divisor is a constant.
#pragma GCC unroll 32
  for (size_t g = 0; g < kGroupCount; ++g) {
    const ChannelGroup& group = kChannelGroups[g];
    int sum = 0;
#pragma GCC unroll 32
    for (int i = 0; i < group.size; ++i) sum += widths[group.channels[i]];
    // The best order is about half a bit under the mean width.
    numbers.headers[g] =
        (sum > 0) + std::max(0, 2 * sum - group.size) / (2 * group.size);
  }
}

HWY_INLINE void WriteGroup(const Numbers& numbers, size_t g, BitWriter& bits) {
  const int header = numbers.headers[g];
  if (header == 0) return bits.Write(1, 1);
  bits.WriteExpGolomb(header, 0);
  const ChannelGroup& group = kChannelGroups[g];
  for (int i = 0; i < group.size; ++i)
    bits.WriteExpGolomb(numbers.zigzag[group.channels[i]], header - 1);
}

// `first` holds residuals or values; `second` a sync record's velocities.
void AppendRecord(RecordKind kind, int precision, const Channels& first,
                  const Channels* second, std::string& poses) {
  char buffer[kMaxRecordBytes];
  char* const body = buffer + 2;
  BitWriter bits(body);
  bits.Write(static_cast<int>(kind), kKindBits);
  if (kind != RecordKind::kPredicted) bits.Write(precision, kPrecisionBits);

  Numbers numbers[2];
  Prepare(first, numbers[0]);
  if (second) Prepare(*second, numbers[1]);
  for (size_t g = 0; g < kGroupCount; ++g) {
    WriteGroup(numbers[0], g, bits);
    if (second) WriteGroup(numbers[1], g, bits);
  }

  // Bits past the end read as ones. The first byte is never all ones.
  char* end = bits.Finish();
  while (end[-1] == '\xff') --end;
  const auto length = static_cast<size_t>(end - body);
  char* start = body;
  if (length >= 128) *--start = static_cast<char>(length >> 7);
  *--start = static_cast<char>(length < 128 ? length : (length & 127) | 128);
  poses.append(start, end - start);
}

void Advance(const Channels& next, Channels& values, Channels& velocities,
             Channels& residuals) {
  alignas(32) Channels predicted;
  Predict(values, velocities, predicted);
  for (size_t i = 0; i < kChannelCount; i += hn::Lanes(kInts)) {
    const auto value = hn::LoadU(kInts, &next[i]);
    hn::StoreU(value - hn::Load(kInts, &predicted[i]), kInts, &residuals[i]);
    hn::Store(value - hn::Load(kInts, &values[i]), kInts, &velocities[i]);
    hn::Store(value, kInts, &values[i]);
  }
}

}  // namespace mien::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mien {

HWY_EXPORT(Quantise);
HWY_EXPORT(Advance);
HWY_EXPORT(AppendRecord);

CharacterEncoder::CharacterEncoder(float size)
    : precision_(static_cast<int>(std::clamp<float>(
          std::round(size * kUnitPrecision), kUnitPrecision, 255))) {}

void CharacterEncoder::Encode(const CharacterFrame& frame, std::string& poses) {
  alignas(32) Channels values;
  HWY_DYNAMIC_DISPATCH(Quantise)(frame, precision_, values);
  Transcode(values, precision_, poses);
}

void CharacterEncoder::Transcode(const Channels& values, int precision,
                                 std::string& poses) {
  if (precision != state_.precision) {
    state_ = {.values = values, .precision = precision};
    return AppendSelfContained(state_, poses);
  }
  Channels residuals;
  HWY_DYNAMIC_DISPATCH(Advance)(values, state_.values, state_.velocities,
                                residuals);
  HWY_DYNAMIC_DISPATCH(AppendRecord)(RecordKind::kPredicted, precision,
                                     residuals, nullptr, poses);
}

void AppendSync(const CodecState& state, std::string& poses) {
  HWY_DYNAMIC_DISPATCH(AppendRecord)(RecordKind::kSync, state.precision,
                                     state.values, &state.velocities, poses);
}

void AppendSelfContained(const CodecState& state, std::string& poses) {
  Channels numbers = state.values;
  ForEachFollowingFinger([&](int channel, int neighbour) {
    numbers[channel] -= state.values[neighbour];
  });
  HWY_DYNAMIC_DISPATCH(AppendRecord)(RecordKind::kSelfContained,
                                     state.precision, numbers, nullptr, poses);
}

}  // namespace mien
#endif  // HWY_ONCE
