#ifndef MIEN_SERVICES_SPEECH_TEXT_SPELLING_H_
#define MIEN_SERVICES_SPEECH_TEXT_SPELLING_H_

#include <string>
#include <string_view>
#include <vector>

#include "services/speech/sound.h"

namespace mien {

// The nearest printable ASCII, whatever the script. Symbols such as emoji are
// left out.
std::string Romanize(std::string_view text);

// Appends a plausible reading of a word or number in any language and script.
// `language` is a PrimaryLanguage.
void AppendSpelled(std::string_view word, const std::string& language,
                   std::vector<Sound>& sounds);

}  // namespace mien

#endif  // MIEN_SERVICES_SPEECH_TEXT_SPELLING_H_
