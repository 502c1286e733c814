#include "services/speech/text/spelling.h"

#include <algorithm>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "services/context/random.h"
#include "services/speech/text/phones.h"
#include "unicode/rbnf.h"
#include "unicode/translit.h"
#include "unicode/uchar.h"
#include "unicode/uscript.h"

namespace mien {
namespace {

using icu::UnicodeString;

// A longer run of digits is read one by one.
constexpr int kLongestNumber = 12;

struct Rule {
  // Empty for any language. The first rule that matches is taken.
  std::string_view languages;
  // A space is the end of the word.
  std::string_view letters;
  const char* arpabet;
};

// clang-format off
constexpr Rule kRules[] = {
    {"fr", "eau", "ao"}, {"fr", "au", "ao"}, {"fr", "ou", "uw"}, {"fr", "oi", "w aa"},
    {"fr", "ai", "eh"}, {"fr", "eu", "uh"}, {"fr", "s ", ""}, {"fr", "t ", ""}, {"fr", "x ", ""},
    {"fr pt ro tr", "j", "zh"}, {"fr es pt", "qu", "k"}, {"fr es pt it", "h", ""},
    {"es", "v", "b"}, {"es", "j", "hh"}, {"es", "ll", "y"}, {"it", "ch", "k"},
    {"it", "ce", "ch eh"}, {"it", "ci", "ch iy"}, {"de", "sch", "sh"}, {"de nl pl", "ch", "k"},
    {"de", "ei", "ay"}, {"de", "ie", "iy"}, {"de", "eu", "oy"}, {"de nl pl", "w", "v"},
    {"nl", "oe", "uw"}, {"pl", "sz", "sh"}, {"pl", "cz", "ch"}, {"pl", "rz", "zh"},
    {"zh", "x", "sh"}, {"zh", "q", "ch"}, {"zh", "c", "s"}, {"zh ja ko hi ar", "j", "jh"},
    {"ko", "eo", "ah"}, {"ko", "eu", "ih"}, {"hi", "ph", "p"}, {"hi", "th", "t"},
    {"", "sh", "sh"}, {"", "ch", "ch"}, {"", "zh", "zh"}, {"", "ph", "f"}, {"", "th", "th"},
    {"", "ng", "ng"}, {"", "ce", "s eh"}, {"", "ci", "s iy"},
    {"", "a", "aa"}, {"", "e", "eh"}, {"", "i", "iy"}, {"", "o", "ao"}, {"", "u", "uw"},
    {"", "c", "k"}, {"", "h", "hh"}, {"", "j", "y"}, {"", "q", "k"}, {"", "x", "k s"},
    {"", "y", "ih"}};
// clang-format on

bool IsVowel(char c) {
  return std::string_view("aeiou").find(c) != std::string_view::npos;
}

UnicodeString Transliterate(UnicodeString text) {
  const auto make = [](const char* id) {
    UErrorCode error = U_ZERO_ERROR;
    return std::unique_ptr<icu::Transliterator>(
        icu::Transliterator::createInstance(id, UTRANS_FORWARD, error));
  };
  if (std::all_of(text.getBuffer(), text.getBuffer() + text.length(),
                  [](char16_t c) { return c < 128; }))
    return text;
  thread_local const auto to_latin = make("Any-Latin");
  thread_local const auto to_ascii = make("Latin-ASCII");
  to_latin->transliterate(text);
  // These accents change the lips, and ASCII would lose them.
  for (const char16_t hushed :
       {u'š', u'ś', u'ş', u'ș', u'ŝ', u'ž', u'č', u'Š', u'Ž', u'Č'})
    text.findAndReplace(UnicodeString(hushed), u"sh");
  to_ascii->transliterate(text);
  return text;
}

UnicodeString SpellNumbers(const UnicodeString& text,
                           const std::string& language) {
  thread_local std::string cached_language;
  thread_local std::unique_ptr<icu::RuleBasedNumberFormat> format;
  UnicodeString spelled;
  for (int i = 0; i < text.length();) {
    int64_t number = 0;
    int digits = 0;
    for (; i < text.length() && digits < kLongestNumber && u_isdigit(text[i]);
         ++digits) {
      number = 10 * number + u_charDigitValue(text[i++]);
      const bool groups =
          (text[i] == u',' || text[i] == u'.') && u_isdigit(text[i + 3]);
      if (groups) ++i;
    }
    if (digits == 0) {
      spelled += text[i++];
      continue;
    }
    if (!format || cached_language != language) {
      UErrorCode error = U_ZERO_ERROR;
      format = std::make_unique<icu::RuleBasedNumberFormat>(
          icu::URBNF_SPELLOUT, icu::Locale(language.c_str()), error);
      cached_language = language;
    }
    format->format(number, spelled += u' ') += u' ';
  }
  return spelled;
}

// Letters of scripts that ICU cannot transliterate each get a syllable.
std::string Letters(const UnicodeString& latin) {
  std::string letters;
  for (int i = 0; i < latin.length(); i = latin.moveIndex32(i, 1)) {
    const UChar32 c = latin.char32At(i);
    if (c < 128) {
      letters += absl::ascii_isalpha(c) ? absl::ascii_tolower(c)
                 : c == '\''            ? '\0'
                                        : ' ';
    } else if (u_charType(c) == U_OTHER_LETTER || u_isULowercase(c) ||
               u_isUUppercase(c)) {
      letters += {"kntmsrdpl"[c % 9], "aiaeoau"[c % 7]};
    }
  }
  std::erase(letters, '\0');
  return letters + ' ';
}

// Hebrew and Arabic write few of their vowels.
std::string SupplyVowels(const std::string& letters) {
  std::string voiced;
  for (size_t i = 0; i + 1 < letters.size(); ++i) {
    const char c = letters[i];
    const char next = letters[i + 1];
    const bool after_consonant =
        !voiced.empty() && voiced.back() != ' ' && !IsVowel(voiced.back());
    if ((c == 'w' || c == 'y') && after_consonant) {
      voiced += c == 'w' ? 'u' : 'i';
      continue;
    }
    voiced += c;
    const bool pairs = next == 'h' && std::string_view("sckt").find(c) !=
                                          std::string_view::npos;
    if (c != ' ' && !IsVowel(c) && !pairs &&
        std::string_view("aeiouwy ").find(next) == std::string_view::npos)
      voiced += "aaie"[(c + next) % 4];
  }
  return voiced + ' ';
}

// ICU reads a kanji as one syllable of Mandarin. In Japanese most have two.
std::string AsJapanese(const std::string& letters) {
  constexpr const char* kEndings[] = {"ku",  "tsu", "ri", "ma",
                                      "shi", "ka",  "to"};
  const size_t vowel = letters.find_first_of("aeiou");
  if (vowel == std::string::npos) return letters;
  return letters.substr(0, vowel + 1) +
         kEndings[StableHash(letters) % std::size(kEndings)] + ' ';
}

void Read(std::string_view letters, std::string_view language,
          std::vector<Sound>& sounds) {
  for (char last = ' '; !letters.empty();) {
    const Rule* rule = std::ranges::find_if(kRules, [&](const Rule& rule) {
      return letters.starts_with(rule.letters) &&
             (rule.languages.empty() ||
              (language.size() == 2 &&
               rule.languages.find(language) != std::string_view::npos));
    });
    const bool found = rule != std::end(kRules);
    const std::string_view taken = found ? rule->letters : letters.substr(0, 1);
    // A doubled letter is one sound.
    if (taken.size() > 1 || taken[0] != last) {
      const std::string phones(found ? rule->arpabet : taken);
      for (const absl::string_view phone : absl::StrSplit(phones, ' '))
        AppendPhone({phone.data(), phone.size()}, v1::ALPHABET_ARPABET, sounds);
    }
    last = taken.back();
    letters.remove_prefix(taken.size());
  }
}

UScriptCode ScriptOf(const UnicodeString& text) {
  for (int i = 0; i < text.length(); i = text.moveIndex32(i, 1)) {
    UErrorCode error = U_ZERO_ERROR;
    if (u_isalpha(text.char32At(i)))
      return uscript_getScript(text.char32At(i), &error);
  }
  return USCRIPT_COMMON;
}

}  // namespace

std::string Romanize(std::string_view text) {
  std::string ascii;
  Transliterate(UnicodeString::fromUTF8(text)).toUTF8String(ascii);
  std::erase_if(ascii, [](char c) { return !absl::ascii_isprint(c); });
  return ascii;
}

void AppendSpelled(std::string_view word, const std::string& language,
                   std::vector<Sound>& sounds) {
  std::string primary = language;
  const UnicodeString text = SpellNumbers(UnicodeString::fromUTF8(word),
                                          primary.empty() ? "en" : primary);
  std::string letters = Letters(Transliterate(text));
  const UScriptCode script = ScriptOf(text);
  if (script == USCRIPT_HEBREW || script == USCRIPT_ARABIC)
    letters = SupplyVowels(letters);
  if (script == USCRIPT_HAN && primary == "ja" && text.countChar32() <= 2)
    letters = AsJapanese(letters);
  if (script == USCRIPT_HAN) primary = "zh";
  if (script == USCRIPT_HANGUL) primary = "ko";
  if (script == USCRIPT_DEVANAGARI) primary = "hi";
  Read(letters, primary, sounds);
}

}  // namespace mien
