#include "services/assets/script/text.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "unicode/ustring.h"

namespace mien {

bool LineReader::Next() {
  follows_blank_ = false;
  while (!rest_.empty()) {
    const size_t size =
        std::ranges::find_if(rest_,
                             [](char c) { return c == '\n' || c == '\r'; }) -
        rest_.begin();
    line_ = rest_.substr(0, size);
    rest_.remove_prefix(size);
    absl::ConsumePrefix(&rest_, "\r");
    absl::ConsumePrefix(&rest_, "\n");
    ++number_;
    // A byte order mark starts any line where files have been joined.
    absl::ConsumePrefix(&line_, "\uFEFF");
    line_ = absl::StripAsciiWhitespace(line_);
    if (!line_.empty()) return true;
    follows_blank_ = true;
  }
  return false;
}

absl::Status LineError(int line, absl::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat("line ", line, ": ", cause));
}

std::string Excerpt(absl::string_view text) {
  constexpr size_t kShownBytes = 60;
  return absl::StrCat("\"", absl::CHexEscape(text.substr(0, kShownBytes)),
                      text.size() > kShownBytes ? "...\"" : "\"");
}

absl::Status CheckUtf8(absl::string_view text) {
  for (LineReader lines(text); lines.Next();) {
    UErrorCode error = U_ZERO_ERROR;
    const absl::string_view line = lines.line();
    u_strFromUTF8(nullptr, 0, nullptr, line.data(), line.size(), &error);
    if (error == U_INVALID_CHAR_FOUND || line.find('\0') != line.npos) {
      return LineError(lines.number(),
                       "this is not UTF-8 text; save the file as UTF-8");
    }
  }
  return absl::OkStatus();
}

std::vector<absl::string_view> SplitWords(absl::string_view text) {
  return absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
}

std::string Squeeze(absl::string_view text) {
  return absl::StrJoin(SplitWords(text), " ");
}

bool ParseDecimal(absl::string_view text, double& value) {
  std::string number(text);
  std::ranges::replace(number, ',', '.');
  return absl::SimpleAtod(number, &value) && std::isfinite(value);
}

}  // namespace mien
