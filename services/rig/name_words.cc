#include "services/rig/name_words.h"

#include "absl/strings/ascii.h"

namespace mien {
namespace {

bool StartsWord(std::string_view name, size_t i) {
  if (i == 0 || !IsWordByte(name[i - 1])) return true;
  const char before = name[i - 1];
  if (absl::ascii_isdigit(before) != absl::ascii_isdigit(name[i])) return true;
  if (!absl::ascii_isupper(name[i])) return false;
  return !absl::ascii_isupper(before) ||
         (i + 1 < name.size() && absl::ascii_islower(name[i + 1]));
}

}  // namespace

std::vector<std::string> NameWords(std::string_view name) {
  std::vector<std::string> words;
  for (size_t i = 0; i < name.size(); ++i) {
    if (!IsWordByte(name[i])) continue;
    if (StartsWord(name, i)) words.emplace_back();
    words.back() += absl::ascii_tolower(name[i]);
  }
  return words;
}

}  // namespace mien
