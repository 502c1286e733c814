#ifndef MIEN_SERVICES_RIG_NAME_WORDS_H_
#define MIEN_SERVICES_RIG_NAME_WORDS_H_

#include <string>
#include <string_view>
#include <vector>
#include "services/context/names.h"

namespace mien {

// A name's words in lower case, split at separators, capitals and digits:
// "Bip01 LEye" gives "bip", "01", "l", "eye".
std::vector<std::string> NameWords(std::string_view name);

}  // namespace mien

#endif  // MIEN_SERVICES_RIG_NAME_WORDS_H_
