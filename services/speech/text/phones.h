#ifndef MIEN_SERVICES_SPEECH_TEXT_PHONES_H_
#define MIEN_SERVICES_SPEECH_TEXT_PHONES_H_

#include <span>
#include <string_view>
#include <vector>

#include "mien/v1/speech.pb.h"
#include "services/speech/sound.h"

namespace mien {

// The stress of a vowel whose label gives none.
inline constexpr float kUnknownStress = -1;

// Appends the sounds of one phoneme or viseme, at their natural lengths, after
// those in `sounds`. A silence has none. Returns false for an unknown label.
bool AppendPhone(std::string_view label, v1::Alphabet alphabet,
                 std::vector<Sound>& sounds);

// Appends the sounds of one timed mark. A vowel of unknown stress is judged by
// its length.
bool AppendTimedPhone(std::string_view label, v1::Alphabet alphabet,
                      float start_s, float end_s, std::vector<Sound>& sounds);

// Moves consecutive sounds to fill a span. Vowels take most of a stretch.
void Fit(std::span<Sound> sounds, float start_s, float end_s);

}  // namespace mien

#endif  // MIEN_SERVICES_SPEECH_TEXT_PHONES_H_
