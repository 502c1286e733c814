#ifndef MIEN_SERVICES_SPEECH_PREPARE_SPEAK_CHECKS_H_
#define MIEN_SERVICES_SPEECH_PREPARE_SPEAK_CHECKS_H_

#include "absl/status/status.h"
#include "mien/v1/speech.pb.h"
#include "services/context/limits.h"

// Errors start with the field's name.

namespace mien {

inline constexpr int kMaxMarks = 16384;

// All that can be told from one chunk before any work is done on it.
absl::Status CheckSpeak(const v1::Speak& speak);
// The further limits on a chunk of an utterance that has a voice.
absl::Status CheckSpokenAloud(const v1::Speak& speak);

}  // namespace mien

#endif  // MIEN_SERVICES_SPEECH_PREPARE_SPEAK_CHECKS_H_
