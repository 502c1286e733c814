#include "server/cli/play/standing_inputs.h"

#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "tests/support/matchers.h"

namespace mien {
namespace {

using testing::ElementsAre;

std::vector<std::string> Texts(const StandingInputs& standing) {
  std::vector<std::string> texts;
  for (const v1::Input& input : standing.Inputs())
    texts.push_back(input.ShortDebugString());
  return texts;
}

TEST(StandingInputs, KeepsWhatStillHolds) {
  StandingInputs standing;
  for (const char* input :
       {"configure { seed: 1 }", "configure { seed: 2 }", "join { id: 'a' }",
        "join { id: 'b' }", "join { id: 'c' }",
        "voice_activity { id: 'a' active: true addressee: 'c' }",
        "join { id: 'a' name: 'Ann' }",
        "voice_activity { id: 'b' active: true }", "voice_activity { id: 'b' }",
        "transcript { id: 'a' text: 'past' }",
        "move { id: 'b' placement { position { x: 1 } } }",
        "move { id: 'b' placement { position { z: 2 } } }",
        "visibility { observer: 'a' target: 'c' hidden: true }",
        "dialogue_state { id: 'c' state: DIALOGUE_STATE_THINKING }",
        "leave { id: 'c' }"}) {
    standing.Add(Parse<v1::Input>(input));
  }
  EXPECT_THAT(
      Texts(standing),
      ElementsAre("configure { seed: 2 }", R"(join { id: "a" name: "Ann" })",
                  R"(join { id: "b" placement { position { z: 2 } } })",
                  R"(voice_activity { id: "a" active: true })"));
}

TEST(StandingInputs, KeepsViewsMoodsLocksAndFacesButNoPassingEmotion) {
  StandingInputs standing;
  for (const char* input :
       {"join { id: 'a' }", "view { id: 'a' view { position { y: 2 } } }",
        "emotion { id: 'a' label: 'anger' kind: EMOTION_KIND_MOOD }",
        "emotion { id: 'a' label: 'joy' kind: EMOTION_KIND_MOOD }",
        "emotion { id: 'a' label: 'fear' kind: EMOTION_KIND_LOCK }",
        "emotion { id: 'a' label: 'surprise' }",
        "face { id: 'a' shapes { name: 'cheekPuff' weight: 1 } }"}) {
    standing.Add(Parse<v1::Input>(input));
  }
  EXPECT_THAT(
      Texts(standing),
      ElementsAre(
          R"(join { id: "a" })",
          R"(view { id: "a" view { position { y: 2 } } })",
          R"(emotion { id: "a" label: "joy" kind: EMOTION_KIND_MOOD })",
          R"(emotion { id: "a" label: "fear" kind: EMOTION_KIND_LOCK })",
          R"(face { id: "a" shapes { name: "cheekPuff" weight: 1 } })"));
}

}  // namespace
}  // namespace mien
