#ifndef MIEN_SERVICES_SPEECH_PREPARE_SPEAK_CHECKS_H_
#define MIEN_SERVICES_SPEECH_PREPARE_SPEAK_CHECKS_H_

#include "absl/status/status.h"
#include "mien/v1/speech.pb.h"

// Errors start with the field's name.

namespace mien {

inline constexpr float kMaxUtteranceS = 4 * 3600;
inline constexpr size_t kMaxSpokenBytes = 16 << 10;
inline constexpr int kMaxMarks = 16384;

// All that can be told from one chunk before any work is done on it.
absl::Status CheckSpeak(const v1::Speak& speak);
// The further limits on a chunk of an utterance that has a voice.
absl::Status CheckSpokenAloud(const v1::Speak& speak);

}  // namespace mien

#endif  // MIEN_SERVICES_SPEECH_PREPARE_SPEAK_CHECKS_H_
