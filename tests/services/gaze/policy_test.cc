#include "services/profile/presets.h"
#include "tests/services/gaze/gaze_room.h"

namespace mien {
namespace {

struct Talk {
  // Parts of the time with the posed eyes on the partner's face.
  double listening = 0;
  double speaking = 0;
  // Parts of the character's turns.
  double opened_averted = 0;
  double ended_on_partner = 0;
  double head_pitch = 0;
  double head_roll = 0;
  double blinks = 0;
};

// The test says when speech will end, in the speech module's place.
constexpr char kNoSpeech[] = "disabled_modules: [MODULE_BODY, MODULE_SPEECH]";

// Turns of 4 to 9 s between the character and a player.
Talk Converse(GazeRoom& room, int turns = 60) {
  room.JoinPlayer("p", 15);
  Talk talk;
  double seconds = 0;
  const auto on_face = [&] {
    talk.head_pitch += room.RoomAngles(kHead).y;
    talk.head_roll +=
        glm::degrees((room.InRoom("a", kHead).rotation * glm::vec3(1, 0, 0)).y);
    talk.blinks += room.frame("a").face[kEyeBlinkLeft] == 1;
    return room.OnFace("p");
  };
  for (int turn = 0; turn < turns; ++turn) {
    const double length = 4 + turn % 6;
    seconds += length;
    room.SetVoice("p", true);
    talk.listening += length * room.Share(length, on_face);
    room.SetVoice("p", false);
    room.Run(0.3);
    room.SetVoice("a", true);
    const auto speak = [&, end = room.time() + length] {
      room.context().speech.seconds_left =
          static_cast<float>(end - room.time());
      return on_face();
    };
    room.context().speech.seconds_left = static_cast<float>(length);
    talk.speaking += 0.7 * room.Share(0.7, speak);
    talk.opened_averted += !room.OnFace("p");
    talk.speaking += (length - 0.7) * room.Share(length - 0.7, speak);
    talk.ended_on_partner += room.OnFace("p");
    room.SetVoice("a", false);
    room.Run(0.3);
  }
  const double ticks = 2 * seconds * room.room.tick_rate_hz();
  return {talk.listening / seconds,    talk.speaking / seconds,
          talk.opened_averted / turns, talk.ended_on_partner / turns,
          talk.head_pitch / ticks,     talk.head_roll / ticks,
          talk.blinks * 30 / seconds};
}

TEST(Policy, DefaultLooksAsPeopleDoAtAnyTickRate) {
  for (const int hz : {10, 30, 120}) {
    GazeRoom room(kNoSpeech, hz);
    const Talk talk = Converse(room);
    std::printf(
        "%d Hz: contact %.0f%% listening, %.0f%% speaking; %.0f%% of turns "
        "open averted, %.0f%% end on the partner\n",
        hz, 100 * talk.listening, 100 * talk.speaking,
        100 * talk.opened_averted, 100 * talk.ended_on_partner);
    EXPECT_NEAR(talk.listening, 0.8, 0.1);
    EXPECT_NEAR(talk.speaking, 0.55, 0.15);
    EXPECT_GT(talk.opened_averted, 0.5);
    EXPECT_GT(talk.ended_on_partner, 0.95);
  }
}

TEST(Policy, EveryTwoPersonalitiesDifferPlainly) {
  std::vector<Talk> talks;
  for (const std::string& name : PresetNames()) {
    GazeRoom room(kNoSpeech);
    room.Send("profile { id: 'a' preset: '" + name + "' }");
    const Talk talk = Converse(room, 30);
    std::printf(
        "%s: contact %.0f%% listening, %.0f%% speaking; pitch %.1f, roll %.1f; "
        "%.0f blinks a minute\n",
        name.c_str(), 100 * talk.listening, 100 * talk.speaking,
        talk.head_pitch, talk.head_roll, talk.blinks);
    for (const Talk& other : talks) {
      EXPECT_TRUE(std::abs(talk.listening - other.listening) > 0.1 ||
                  std::abs(talk.speaking - other.speaking) > 0.15 ||
                  std::abs(talk.head_pitch - other.head_pitch) > 3 ||
                  std::abs(talk.head_roll - other.head_roll) > 3 ||
                  std::abs(talk.blinks - other.blinks) > 6)
          << name;
    }
    talks.push_back(talk);
  }
}

TEST(Policy, EachModeLocksInItsOwnStates) {
  const std::pair<const char*, std::array<bool, 3>> modes[] = {
      {"NATURAL", {false, false, false}},
      {"SPEAKING_FOCUS", {true, false, false}},
      {"CONVERSATION_LOCK", {true, true, false}},
      {"ALWAYS_LOCK", {true, true, true}}};
  for (const auto& [mode, locked] : modes) {
    GazeRoom room;
    room.JoinPlayer("p", 30);
    room.Tune(
        "a",
        std::string(
            R"({"attention": {"lockOn": "p", "eyeContact": "EYE_CONTACT_)") +
            mode + "\"}}");
    int i = 0;
    for (const char* state : {"SPEAKING", "THINKING", "IDLE"}) {
      room.SetState("a", state);
      room.Run(2);
      EXPECT_EQ(room.Share(20, [&] { return room.OnFace("p"); }) == 1,
                locked[i++])
          << mode << " " << state;
    }
  }
}

TEST(Policy, ExactDropsSmallMovementsAndKeepsBlinks) {
  for (const bool exact : {false, true}) {
    GazeRoom room;
    room.JoinPlayer("p", 30);
    room.Tune(
        "a",
        R"({"attention": {"lockOn": "p", "eyeContact": "EYE_CONTACT_ALWAYS_LOCK"}})");
    if (exact)
      room.Tune("a", R"({"gaze": {"fidelity": "GAZE_FIDELITY_EXACT"}})");
    room.Run(3);
    EXPECT_EQ(room.Share(20,
                         [&] {
                           return room.GazeError("a", room.Anchor("p")) < 0.1;
                         }) == 1,
              exact);
    EXPECT_GT(room.Share(
                  20, [&] { return room.frame("a").face[kEyeBlinkLeft] == 1; }),
              0);
  }
}

TEST(Policy, ThinkingLooksAwayOftenUpwardAndComesBack) {
  GazeRoom room;
  room.JoinPlayer("p", 0);
  int upward = 0;
  for (int thought = 0; thought < 50; ++thought) {
    room.SetState("a", "THINKING");
    room.Run(0.8);
    EXPECT_GT(room.GazeError("a", room.Anchor("p")), 8);
    EXPECT_EQ(room.Look().aversion(), "thinking");
    upward += room.RoomAngles(kLeftEye).y > 5;
    room.SetState("a", "REACTING");
    room.Run(0.5);
    EXPECT_TRUE(room.OnFace("p"));
  }
  EXPECT_NEAR(upward, 20, 9);
}

TEST(Policy, OnlySomeStatesTurnTheBodyAndAMissingRowIsIdles) {
  const auto turns = [](const char* state, const char* json) {
    GazeRoom room("");
    room.Tune("a", json);
    room.JoinPlayer("p", 95);
    room.SetState("a", state);
    room.Run(5);
    return room.RootYaw() > 60;
  };
  EXPECT_TRUE(turns("LISTENING", "{}"));
  EXPECT_FALSE(turns("THINKING", "{}"));
  EXPECT_FALSE(turns("SETTLING", "{}"));
  EXPECT_FALSE(turns(
      "LISTENING", R"({"gaze": {"states": {"listening": {"asIdle": true}}}})"));
}

TEST(Policy, ClosenessAndSadnessLookAwayMore) {
  const auto contact = [](float metres, float sadness) {
    GazeRoom room("disabled_modules: [MODULE_BODY, MODULE_FACE]");
    room.JoinPlayer("p", 0, metres);
    room.SetState("a", "LISTENING");
    room.context().emotion.scores[kSadness] = sadness;
    return room.Share(
        400, [&] { return room.GazeError("a", room.Anchor("p")) < 7; });
  };
  EXPECT_LT(contact(0.4f, 0), contact(1.5f, 0) - 0.08);
  EXPECT_LT(contact(1.5f, 1), contact(1.5f, 0) - 0.05);
}

TEST(Policy, AnInterruptionStartlesAndYieldingBlinks) {
  GazeRoom room;
  room.Tune("a", R"({"gaze": {"blinks": {"talkingPerMinute": 0.01}}})");
  room.JoinPlayer("p", 0);
  room.SetState("a", "INTERRUPTED");
  room.Run(0.4);
  EXPECT_GT(room.frame("a").face[kEyeWideLeft], 0.4);
  room.Run(2);
  room.SetState("a", "SETTLING");
  EXPECT_GT(
      room.Share(0.3, [&] { return room.frame("a").face[kEyeBlinkLeft] == 1; }),
      0);
}

TEST(Policy, ABystanderGlancesAtTheAddressee) {
  GazeRoom room;
  room.JoinPlayer("p", 30);
  room.JoinPlayer("q", -30);
  room.Send(
      "dialogue_state { id: 'p' state: DIALOGUE_STATE_SPEAKING addressee: 'q' "
      "}");
  const double share = room.Share(100, [&] {
    return room.Look().cause() == "addressee" && room.Look().target() == "q";
  });
  EXPECT_GT(share, 0.02);
  EXPECT_LT(share, 0.1);
}

TEST(Policy, APresetChangesWithoutAPop) {
  GazeRoom room;
  room.Follow(room.At(40));
  room.Run(3);
  room.Send("profile { preset: 'Shy' }");
  const Angles start = room.RoomAngles(kHead);
  Angles last = start;
  room.Run(2, [&] {
    EXPECT_LT(glm::distance(room.RoomAngles(kHead),
                            std::exchange(last, room.RoomAngles(kHead))),
              1);
  });
  EXPECT_GT(glm::distance(last, start), 5);
}

}  // namespace
}  // namespace mien
