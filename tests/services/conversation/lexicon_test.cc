#include "services/conversation/lexicon.h"

#include "gtest/gtest.h"

namespace mien {
namespace {

using Ending = Wording::Ending;

Wording Read(std::string_view text, std::string_view language) {
  return Lexicon().Read(Tokenize(text), language);
}

TEST(LexiconTest, KnowsSixLanguagesWithoutPunctuation) {
  const struct {
    const char *language, *backchannel, *filler, *question, *unfinished;
  } cases[] = {
      {"en-GB", "MM-HMM, I see", "um", "so what comes next", "we left because"},
      {"es", "Sí, claro", "eh", "dónde está el tren", "vamos pero"},
      {"FR_ca", "Oui, d’accord", "euh", "est-ce que tu viens", "je viens mais"},
      {"de", "Ja, genau", "ÄHM", "warum kommst du", "ich komme weil"},
      {"ja", "うんうん、なるほど", "えっと", "明日行きますか", "行きたいけど"},
      {"zh-Hans", "嗯嗯，对对对", "那个", "你明天去吗", "我想去但是"},
  };
  for (const auto& row : cases) {
    SCOPED_TRACE(row.language);
    EXPECT_TRUE(Read(row.backchannel, row.language).is_backchannel());
    EXPECT_EQ(Read(row.filler, row.language).fillers, 1);
    EXPECT_EQ(Read(row.question, row.language).ending, Ending::kQuestion);
    EXPECT_GT(Read(row.question, row.language).content, 2);
    EXPECT_EQ(Read(row.unfinished, row.language).ending, Ending::kUnfinished);
  }
}

TEST(LexiconTest, PunctuationOutranksWordsInAnyLanguage) {
  EXPECT_EQ(Read("What a day.", "en").ending, Ending::kFinished);
  EXPECT_EQ(Read("What? we are done", "en").ending, Ending::kUnknown);
  EXPECT_EQ(Read("I was going to...", "en").ending, Ending::kUnfinished);
  EXPECT_EQ(Read("هل أنت هنا؟", "ar").ending, Ending::kQuestion);
  EXPECT_EQ(Read("好？", "zh").ending, Ending::kQuestion);
  EXPECT_FALSE(Read("да", "ru").understood());
}

}  // namespace
}  // namespace mien
