#ifndef MIEN_SERVICES_CONTEXT_LIMITS_H_
#define MIEN_SERVICES_CONTEXT_LIMITS_H_

#include <cstddef>
#include <cstdint>

// What a room takes, for all who check inputs or make them.

namespace mien {

inline constexpr int kLeastTickRateHz = 10;
inline constexpr int kMostTickRateHz = 120;
inline constexpr size_t kMaxParticipants = 1024;
// Also of an utterance's id and a language's tag.
inline constexpr size_t kMaxIdBytes = 128;
inline constexpr size_t kMaxTextBytes = 16 << 10;
inline constexpr float kMaxHoldS = 86400;
inline constexpr float kMaxUtteranceS = 4 * 3600;
inline constexpr int kLeastSampleRateHz = 8000;
inline constexpr int kMostSampleRateHz = 96000;

// Of the event logs that are written. None later can be read.
inline constexpr uint32_t kLogVersion = 1;

}  // namespace mien

#endif  // MIEN_SERVICES_CONTEXT_LIMITS_H_
