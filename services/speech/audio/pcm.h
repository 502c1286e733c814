#ifndef MIEN_SERVICES_SPEECH_AUDIO_PCM_H_
#define MIEN_SERVICES_SPEECH_AUDIO_PCM_H_

#include <string>
#include <vector>

#include "mien/v1/speech.pb.h"

namespace mien {

// The bytes of one sample of every channel.
size_t PcmFrameBytes(const v1::Pcm& pcm);

// Decodes valid PCM to one channel from -1 to 1. `remainder` carries the bytes
// of a split sample from one chunk to the next.
std::vector<float> DecodePcm(const v1::Pcm& pcm, std::string& remainder);

}  // namespace mien

#endif  // MIEN_SERVICES_SPEECH_AUDIO_PCM_H_
