#ifndef MIEN_SERVICES_SPEECH_TEXT_FLITE_H_
#define MIEN_SERVICES_SPEECH_TEXT_FLITE_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "services/speech/speech_chunk.h"

// What Flite does for us. It takes only short runs of printable ASCII.

namespace mien {

// Appends an English word, or what a token such as "$43,000" is read as.
void AppendEnglish(const std::string& token, std::vector<Sound>& sounds);

inline constexpr int kVoiceRateHz = 16000;
inline constexpr std::string_view kVoices[] = {"slt", "rms", "awb", "kal"};

struct Recording {
  std::vector<float> samples;
  std::vector<Sound> sounds;
};

// Says an English sentence in one of kVoices.
Recording Synthesize(const std::string& sentence, std::string_view voice);

}  // namespace mien

#endif  // MIEN_SERVICES_SPEECH_TEXT_FLITE_H_
