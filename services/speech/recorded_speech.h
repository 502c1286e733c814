#ifndef MIEN_SERVICES_SPEECH_RECORDED_SPEECH_H_
#define MIEN_SERVICES_SPEECH_RECORDED_SPEECH_H_

#include <memory>

#include "absl/status/statusor.h"
#include "mien/v1/recording.pb.h"
#include "services/speech/speech_chunk.h"

namespace mien {

v1::RecordedSpeech RecordSpeech(const SpeechChunk& chunk);
// Refuses sizes and numbers that no server writes.
absl::StatusOr<std::shared_ptr<const SpeechChunk>> RestoreSpeech(
    const v1::RecordedSpeech& recorded);

}  // namespace mien

#endif  // MIEN_SERVICES_SPEECH_RECORDED_SPEECH_H_
