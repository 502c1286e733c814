#include "services/conversation/lexicon.h"

#include <array>

#include "absl/strings/str_split.h"
#include "mien/v1/conversation_profile.pb.h"
#include "services/conversation/word_lists.h"

namespace mien {
namespace {

enum Role : uint8_t {
  kBackchannel = 1,
  kFiller = 2,
  kOpener = 4,
  kCloser = 8,
  kContinuer = 16,
};

using Roles = Phrases<uint8_t>;
using Languages = std::map<std::string, Roles>;
// A language's built-in lists and its additions. Either may be null.
using Sources = std::array<const Roles*, 2>;

template <typename Strings>
void Add(const Strings& phrases, Role role, Roles& roles) {
  for (const auto& phrase : phrases)
    roles[Tokenize({phrase.data(), phrase.size()})] |= role;
}

const Languages& BuiltIn() {
  static const Languages kLanguages = [] {
    const auto split = [](std::string_view list) {
      return absl::StrSplit(absl::string_view(list.data(), list.size()), ',');
    };
    Languages languages;
    for (const BuiltInWords& words : BuiltInWordLists()) {
      Roles& roles = languages[std::string(words.language)];
      Add(split(words.backchannels), kBackchannel, roles);
      Add(split(words.fillers), kFiller, roles);
      Add(split(words.question_openers), kOpener, roles);
      Add(split(words.question_closers), kCloser, roles);
      Add(split(words.continuers), kContinuer, roles);
    }
    return languages;
  }();
  return kLanguages;
}

const Roles* Find(const Languages& languages, const std::string& language) {
  const auto found = languages.find(language);
  return found == languages.end() ? nullptr : &found->second;
}

// The length of the longest phrase in one of `wanted` that starts `tokens`.
size_t Longest(const Sources& sources, std::span<const Token> tokens,
               int wanted) {
  size_t longest = 0;
  for (const Roles* source : sources) {
    if (source == nullptr) continue;
    source->Match(tokens, [&](size_t length, uint8_t roles) {
      if (roles & wanted) longest = std::max(longest, length);
    });
  }
  return longest;
}

bool EndsWith(const Sources& sources, std::span<const Token> tokens,
              int wanted) {
  for (size_t length = 1; length <= std::min(tokens.size(), Roles::kLongest);
       ++length) {
    if (Longest(sources, tokens.last(length), wanted) == length) return true;
  }
  return false;
}

// Recognisers often give no punctuation, so words stand in for it.
Wording::Ending EndingOf(const Sources& sources, std::span<const Token> tokens,
                         bool opened_as_question) {
  using enum Wording::Ending;
  if (tokens.empty()) return kUnknown;
  const Token::Mark mark = tokens.back().mark;
  if (mark == Token::Mark::kQuestion || EndsWith(sources, tokens, kCloser))
    return kQuestion;
  if (mark == Token::Mark::kStop) return kFinished;
  if (mark == Token::Mark::kComma ||
      EndsWith(sources, tokens, kContinuer | kFiller))
    return kUnfinished;
  return opened_as_question ? kQuestion : kUnknown;
}

}  // namespace

void Lexicon::Extend(const v1::FloorProfile& profile) {
  // Built here, so that the first transcript does not pay for it.
  BuiltIn();
  additions_.clear();
  for (const auto& [language, words] : profile.words()) {
    Roles& roles = additions_[PrimaryLanguage(language)];
    Add(words.backchannels(), kBackchannel, roles);
    Add(words.fillers(), kFiller, roles);
    Add(words.question_openers(), kOpener, roles);
    Add(words.question_closers(), kCloser, roles);
    Add(words.continuers(), kContinuer, roles);
  }
}

Wording Lexicon::Read(std::span<const Token> tokens,
                      std::string_view language) const {
  const std::string primary = PrimaryLanguage(language);
  const Sources sources = {Find(BuiltIn(), primary), Find(additions_, primary)};
  if (sources == Sources{}) return {.ending = EndingOf(sources, tokens, false)};
  Wording wording;
  bool sentence_begun = false;
  bool opened_as_question = false;
  for (std::span<const Token> rest = tokens; !rest.empty();) {
    const size_t backchannel = Longest(sources, rest, kBackchannel);
    const size_t filler = Longest(sources, rest, kFiller);
    const size_t opener = sentence_begun ? 0 : Longest(sources, rest, kOpener);
    size_t length = std::max(backchannel, filler);
    if (length > opener) {
      ++(backchannel >= filler ? wording.backchannels : wording.fillers);
    } else {
      length = 1;
      ++wording.content;
      if (!sentence_begun) {
        opened_as_question = opener > 0;
        // "So, what now" opens with its second word.
        sentence_begun =
            opened_as_question || Longest(sources, rest, kContinuer) == 0;
      }
    }
    if (rest[length - 1].mark >= Token::Mark::kStop) sentence_begun = false;
    rest = rest.subspan(length);
  }
  wording.ending = EndingOf(sources, tokens, opened_as_question);
  return wording;
}

}  // namespace mien
