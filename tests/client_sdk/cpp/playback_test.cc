#include "mien/playback.h"

#include <random>

#include "tests/client_sdk/cpp/made_room.h"
#include "tests/support/matchers.h"
#include "tests/support/random_motion.h"

namespace mien {
namespace {

// The caller's clock has nothing to do with the room's.
constexpr double kOriginS = 5000;
constexpr double kTickS = 1.0 / 30;

class PlaybackTest : public testing::Test {
 protected:
  PlaybackTest() { playback_.Follow(Parse<v1::WatchRequest>("room: 'r'")); }

  void Deliver(double time_s, double late_s = 0, bool with_roster = false) {
    ASSERT_TRUE(IsOk(playback_.Add(room_.Next(time_s, with_roster),
                                   kOriginS + time_s + late_s)));
  }

  // "b" walks along X at 1 m/s, so its place tells the moment shown.
  void Walk(double time_s, double late_s = 0) {
    room_.characters["b"].position.x = time_s;
    Deliver(time_s, late_s);
  }

  const CharacterFrame& At(double time_s) {
    EXPECT_TRUE(playback_.Sample("r", kOriginS + time_s, sample_));
    return sample_.Find("b")->frame;
  }

  struct Motion {
    double slowest = 100;
    double fastest = 0;
    double last_delay_s = 0;
  };

  // Walks and draws at 100 Hz, and measures from the third second on.
  Motion Watch(double from_s, double to_s, double interval_s, double jitter_s) {
    std::mt19937 random(1);
    Motion motion;
    double frame_s = from_s;
    double late_s = 0;
    double last_x = 0;
    for (int step = 0; from_s + step * 0.01 < to_s; ++step) {
      const double now_s = from_s + step * 0.01;
      for (; frame_s + late_s <= now_s; frame_s += interval_s) {
        Walk(frame_s, late_s);
        late_s = std::max(late_s - interval_s, jitter_s * (random() % 10) / 9);
      }
      const double x = At(now_s).position.x;
      if (step > 300) {
        motion = {std::min(motion.slowest, (x - last_x) * 100),
                  std::max(motion.fastest, (x - last_x) * 100), now_s - x};
      }
      last_x = x;
    }
    return motion;
  }

  Playback playback_;
  MadeRoom room_;
  RoomSample sample_;
};

TEST_F(PlaybackTest, HasNoPoseBeforeTheFirstFrameAndAWholeOneWithIt) {
  EXPECT_FALSE(playback_.Sample("r", kOriginS, sample_));
  EXPECT_EQ(playback_.FindRoster("r"), nullptr);
  const CharacterFrame sent = room_.characters["b"] = RandomMotion(1, 0);
  Deliver(100);
  for (const double time_s : {0.0, 100.0, 200.0, std::nan("")}) {
    EXPECT_GT(std::abs(glm::dot(At(time_s).pose.rotations.Get(kLeftUpperArm),
                                sent.pose.rotations.Get(kLeftUpperArm))),
              0.9999);
  }
}

TEST_F(PlaybackTest, MovesSmoothlyAboutOneFrameBehind) {
  const Motion motion = Watch(0, 5, kTickS, 0);
  EXPECT_GT(motion.slowest, 0.85);
  EXPECT_LT(motion.fastest, 1.15);
  EXPECT_LT(motion.last_delay_s, 0.045);
}

TEST_F(PlaybackTest, DelayGrowsWithJitterAndShrinksAgain) {
  const Motion motion = Watch(0, 6, kTickS, 0.1);
  EXPECT_GT(motion.slowest, 0.8);
  EXPECT_LT(motion.fastest, 1.2);
  EXPECT_LT(motion.last_delay_s, 0.16);
  EXPECT_LT(Watch(6, 11, kTickS, 0).last_delay_s, 0.045);
}

TEST_F(PlaybackTest, IsSmoothAtFiveHertz) {
  const Motion motion = Watch(0, 8, 0.2, 0);
  EXPECT_GT(motion.slowest, 0.85);
  EXPECT_LT(motion.fastest, 1.15);
}

TEST_F(PlaybackTest, HoldsThroughAStallAndThenShowsThePresent) {
  for (int i = 0; i <= 30; ++i) Walk(i * kTickS);
  EXPECT_EQ(At(1.5).position.x, 1);
  EXPECT_EQ(At(3).position.x, 1);
  // The frames of the stall all come at once.
  for (int i = 31; i <= 90; ++i) Walk(i * kTickS, 3 - i * kTickS);
  EXPECT_NEAR(At(3).position.x, 2.75, 0.25);
}

TEST_F(PlaybackTest, JumpsOverAGap) {
  Walk(0);
  Walk(kTickS);
  Walk(60);
  EXPECT_EQ(At(60).position.x, 60);
}

TEST_F(PlaybackTest, DoesNotSmearATeleport) {
  Deliver(0);
  room_.characters["b"].position.x = 5;
  Deliver(kTickS);
  for (int ms = 0; ms < 100; ++ms) {
    const float x = At(ms * 0.001).position.x;
    EXPECT_TRUE(x == 0 || x == 5) << x;
  }
  EXPECT_EQ(At(0.1).position.x, 5);
}

TEST_F(PlaybackTest, TurnsTheShortWayAndKeepsClosedEyesClosed) {
  CharacterFrame& character = room_.characters["b"];
  character.face[0] = 1;
  for (const int i : {0, 1}) {
    character.rotation =
        glm::angleAxis(glm::radians(i ? -170.0F : 170.0F), glm::vec3(0, 1, 0));
    character.pose.rotations.Set(kHips, character.rotation);
    Deliver(i * kTickS);
  }
  const CharacterFrame& middle = At(0.055);
  EXPECT_LT((middle.rotation * glm::vec3(0, 0, 1)).z, -0.999);
  EXPECT_LT((middle.pose.rotations.Get(kHips) * glm::vec3(0, 0, 1)).z, -0.999);
  EXPECT_NEAR(glm::length(middle.pose.rotations.Get(kHips)), 1, 1e-5);
  EXPECT_EQ(middle.face[0], 1);
}

TEST_F(PlaybackTest, FollowsEachCharacterThroughJoinsAndLeaves) {
  for (int i = 0; i < 5; ++i) Walk(i * kTickS);
  room_.characters["a"].position.x = -1;
  room_.characters["b"].position.x = 5 * kTickS;
  Deliver(5 * kTickS, 0, /*with_roster=*/true);
  const float x = At(5.6 * kTickS).position.x;
  EXPECT_NEAR(x, sample_.room_time_s, 0.002);
  EXPECT_EQ(sample_.Find("a")->frame.position.x, -1);
  room_.characters.erase("a");
  Deliver(6 * kTickS, 0, /*with_roster=*/true);
  EXPECT_NEAR(At(1).position.x, 5 * kTickS, 0.002);
  EXPECT_EQ(sample_.Find("a"), nullptr);
}

TEST_F(PlaybackTest, HoldsWithoutAStreamAndFollowsARestartedRoom) {
  Walk(100);
  playback_.EndStream();
  EXPECT_EQ(At(101).position.x, 100);
  room_ = {};
  Walk(0, 102);
  Walk(kTickS, 102);
  EXPECT_NEAR(At(102.055).position.x, 0.017, 0.003);
}

TEST_F(PlaybackTest, PosesTheCharactersOwnRigAlsoAfterManyOthers) {
  room_.characters["b"].face[0] = 1;
  v1::ConnectResponse response = room_.Next(0);
  *response.add_rigs() = Parse<v1::Rig>(R"(id: "rig" binding { hips_height: 1
      bones { bone: "head" node: 7 pre { y: 1 } chain { bone: 5 } }
      face { channel: 0 morphs { node: 2 morph: 3 gain: 0.5 } } })");
  for (int i = 0; i < 300; ++i) response.add_rigs()->set_id(std::to_string(i));
  ASSERT_TRUE(IsOk(playback_.Add(response, kOriginS)));
  Deliver(kTickS, 0, /*with_roster=*/true);
  At(1);
  const RigPose& pose = sample_.Find("b")->pose;
  ASSERT_EQ(pose.nodes.size(), 1);
  EXPECT_EQ(pose.nodes[0].node, 7);
  EXPECT_NEAR(pose.nodes[0].rotation.y, 1, 1e-5);
  EXPECT_EQ(pose.morphs.at(0).weight, 0.5);
}

TEST_F(PlaybackTest, EventsKeepTheRosterCurrent) {
  Deliver(0);
  ASSERT_TRUE(IsOk(playback_.Add(Parse<v1::WatchResponse>(R"(
      events { room_handle: 1 tick: 2
        events { floor_taken { holder: "player" } }
        events { attention_changed { character: "b" target: "player" } }
        events { state_changed { character: "b" state: DIALOGUE_STATE_LISTENING } }
        events { state_changed { character: "unknown" } }
        events { moved { id: "player" placement { position { x: 3 } } } } }
      events { room_handle: 1 tick: 1 events { floor_released {} } })"),
                                 kOriginS)));
  const v1::Roster& roster = *playback_.FindRoster("r");
  EXPECT_EQ(roster.floor_holder(), "player");
  EXPECT_EQ(roster.participants(0).placement().position().x(), 3);
  EXPECT_EQ(roster.participants(1).attending(), "player");
  EXPECT_EQ(roster.participants(1).state(), v1::DIALOGUE_STATE_LISTENING);
}

TEST_F(PlaybackTest, IgnoresARoomThatItDoesNotFollow) {
  Walk(0);
  playback_.Forget("r");
  Walk(kTickS);
  Deliver(2 * kTickS, 0, /*with_roster=*/true);
  EXPECT_FALSE(playback_.Sample("r", kOriginS, sample_));
  EXPECT_EQ(playback_.FindRoom(1), nullptr);
}

TEST_F(PlaybackTest, ABrokenFrameIsAnErrorAndThePoseHolds) {
  Walk(1);
  v1::ConnectResponse response = room_.Next(1.1);
  response.mutable_frames(0)->clear_poses();
  EXPECT_TRUE(
      FailsWith(playback_.Add(response, kOriginS + 1.1), "room \"r\", tick 2"));
  EXPECT_FALSE(playback_.Add(room_.Next(1.2), kOriginS + 1.2).ok());
  EXPECT_EQ(At(2).position.x, 1);
}

TEST_F(PlaybackTest, StaysFiniteOnDamagedMessages) {
  std::mt19937 random(3);
  int sampled = 0;
  for (int i = 0; i < 3000; ++i) {
    if (i % 5 == 0) room_ = {};
    room_.characters[std::string(1, 'a' + random() % 3)] = RandomMotion(2, i);
    std::string bytes =
        room_.Next(i * kTickS, /*with_roster=*/true).SerializeAsString();
    // Within ASCII, which keeps protobuf from logging about strings.
    if (random() % 2) bytes[random() % bytes.size()] = random() % 128;
    v1::ConnectResponse response;
    if (response.ParseFromString(bytes))
      playback_.Add(response, i * kTickS).IgnoreError();
    sampled += playback_.Sample("r", i * kTickS, sample_);
    for (const CharacterSample& character : sample_.characters) {
      ASSERT_NEAR(glm::length(character.frame.pose.rotations.Get(kHead)), 1,
                  1e-3);
    }
  }
  EXPECT_GT(sampled, 2000);
}

}  // namespace
}  // namespace mien
