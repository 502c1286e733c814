#include "server/cli/play/standing_inputs.h"

#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "tests/support/matchers.h"

namespace mien {
namespace {

using testing::ElementsAre;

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
  std::vector<std::string> inputs;
  for (const v1::Input& input : standing.Inputs())
    inputs.push_back(input.ShortDebugString());
  EXPECT_THAT(
      inputs,
      ElementsAre("configure { seed: 2 }", R"(join { id: "a" name: "Ann" })",
                  R"(join { id: "b" placement { position { z: 2 } } })",
                  R"(voice_activity { id: "a" active: true })"));
}

}  // namespace
}  // namespace mien
