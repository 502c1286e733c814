#include "server/cli/play/room_display.h"

#include "gmock/gmock.h"
#include "tests/support/matchers.h"

namespace mien {
namespace {

using testing::HasSubstr;

v1::Roster TwoCharacters() {
  return Parse<v1::Roster>(R"(floor_holder: "a"
      participants { id: "a" name: "Ann" kind: PARTICIPANT_KIND_CHARACTER state: DIALOGUE_STATE_SPEAKING }
      participants { id: "b" kind: PARTICIPANT_KIND_CHARACTER attending: "a" })");
}

TEST(RoomDisplay, PrintsALineForEachChange) {
  RoomDisplay display(/*in_terminal=*/false);
  v1::Roster roster = TwoCharacters();
  EXPECT_EQ(display.Update(roster),
            "Ann has the floor\nAnn looks around\nb looks at Ann\n");
  EXPECT_EQ(display.Update(roster), "");
  roster.clear_floor_holder();
  EXPECT_EQ(display.Update(roster), "nobody has the floor\n");
}

TEST(RoomDisplay, RedrawsATerminalInPlace) {
  RoomDisplay display(/*in_terminal=*/true);
  v1::Roster roster = TwoCharacters();
  EXPECT_THAT(display.Update(roster), HasSubstr("> Ann  speaking"));
  roster.set_floor_holder("b");
  EXPECT_THAT(display.Update(roster), testing::EndsWith("\033[3A"));
}

TEST(RoomDisplay, NamesStayText) {
  v1::Roster roster = TwoCharacters();
  roster.mutable_participants(0)->set_name("Zoë\033[2J\xC2\x9B\n\xE2\x80\xA8");
  EXPECT_THAT(RoomDisplay(false).Update(roster),
              testing::StartsWith("Zoë?[2J??? has the floor\n"));
}

}  // namespace
}  // namespace mien
