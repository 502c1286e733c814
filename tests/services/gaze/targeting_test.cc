#include "gmock/gmock.h"
#include "tests/services/gaze/gaze_room.h"

namespace mien {
namespace {

using testing::ElementsAre;

void Offer(GazeRoom& room, const std::string& name, int priority,
           float relevance, float yaw_deg) {
  room.Send("gaze_candidate { name: '" + name +
            "' priority: " + std::to_string(priority) +
            " relevance: " + std::to_string(relevance) + " target { point " +
            PointText(room.At(yaw_deg)) + " } }");
}

TEST(Targeting, AHigherTierAlwaysWins) {
  GazeRoom room;
  room.SetState("a", "ATTENDING");
  const auto chosen = [&] {
    room.Run(0.5);
    return room.Look().kind();
  };
  EXPECT_EQ(chosen(), v1::GAZE_TARGET_KIND_AMBIENT);
  room.Join("cup", "OBJECT", room.At(-40, -30, 1));
  EXPECT_EQ(chosen(), v1::GAZE_TARGET_KIND_OBJECT);
  room.Join("b", "CHARACTER", {-1, 0, 3});
  EXPECT_EQ(chosen(), v1::GAZE_TARGET_KIND_CHARACTER);
  room.JoinPlayer("p", 40, 7);
  EXPECT_EQ(chosen(), v1::GAZE_TARGET_KIND_PLAYER);
  Offer(room, "fire", 9, 1, 0);
  EXPECT_EQ(chosen(), v1::GAZE_TARGET_KIND_PLAYER);
  Offer(room, "fire", 11, 0.1f, 0);
  EXPECT_EQ(chosen(), v1::GAZE_TARGET_KIND_CANDIDATE);
  room.context().body = {.on_path = true, .path_point = room.At(0, -10)};
  EXPECT_EQ(chosen(), v1::GAZE_TARGET_KIND_PATH);
  room.context().body = {};
  Offer(room, "fire", 11, 0, 0);
  EXPECT_EQ(chosen(), v1::GAZE_TARGET_KIND_PLAYER);
  EXPECT_EQ(room.Look().aversion(), "arrival");
  room.Tune("a",
            R"({"gaze": {"states": {"attending": {"playerAllowed": false}}}})");
  EXPECT_EQ(chosen(), v1::GAZE_TARGET_KIND_CHARACTER);
}

TEST(Targeting, ASpeakingCharacterBeatsASilentPlayer) {
  GazeRoom room;
  room.JoinPlayer("p", 20);
  room.Join("b", "CHARACTER", {-1, 0, 2});
  room.SetVoice("b", true);
  room.Run(1.5);
  EXPECT_EQ(room.Look().target(), "b");
  EXPECT_EQ(room.Look().cause(), "attention");
}

TEST(Targeting, WithinATierTheHeldTargetStaysUntilTheCapOrBoredom) {
  for (const auto& [drain, seconds] :
       {std::pair("0.05", 14.0), std::pair("0.2", 4.25)}) {
    GazeRoom room;
    room.Tune("a", std::string(R"({"gaze": {"targets": {"interestDrain": )") +
                       drain + "}}}");
    room.SetState("a", "ATTENDING");
    room.Join("far", "OBJECT", room.At(20, 0, 8));
    room.Tick();
    room.Join("near", "OBJECT", room.At(-20));
    room.Run(seconds - 0.3);
    EXPECT_EQ(room.Look().target(), "far");
    room.Run(0.6);
    EXPECT_EQ(room.Look().target(), "near");
  }
}

TEST(Targeting, ALostTargetIsHeldThenSearchedFor) {
  GazeRoom room;
  room.SetState("a", "ATTENDING");
  room.JoinPlayer("p", 30);
  room.Run(3);
  room.Send("visibility { observer: 'a' target: 'p' hidden: true }");
  room.Run(0.5);
  EXPECT_EQ(room.Look().cause(), "lost");
  EXPECT_TRUE(room.OnFace("p"));
  room.Run(1);
  EXPECT_EQ(room.Look().cause(), "searching");
  room.Run(4);
  EXPECT_EQ(room.Look().cause(), "wander");
}

TEST(Targeting, AViewReplacesAPlayersAnchor) {
  GazeRoom room;
  room.JoinPlayer("p", 30);
  room.Send("gaze_at { id: 'a' target { id: 'p' } }");
  const glm::vec3 body = room.Anchor("p");
  const glm::vec3 camera = room.At(-30, 15);
  room.Send("view { id: 'p' view { position " + PointText(camera) + " } }");
  room.Run(2);
  EXPECT_LT(room.GazeError("a", camera), 1);
  room.Send("view { id: 'p' }");
  room.Run(2);
  EXPECT_LT(room.GazeError("a", body), 1);
}

TEST(Targeting, IdleLooksAroundAndGlancesAtAPlayer) {
  GazeRoom room;
  room.Join("p", "PLAYER", {2, 0, 2}, 45);
  float left = 0;
  float right = 0;
  const double share = room.Share(120, [&] {
    if (room.Look().cause() != "wander") return room.OnFace("p");
    left = std::max(left, room.RoomAngles(kLeftEye).x);
    right = std::min(right, room.RoomAngles(kLeftEye).x);
    return false;
  });
  EXPECT_GT(left, 15);
  EXPECT_LT(right, -15);
  EXPECT_GT(share, 0.04);
  EXPECT_LT(share, 0.2);
}

TEST(Targeting, FollowsAPlayersLookOnceInACooldown) {
  GazeRoom room;
  room.Join("cup", "OBJECT", {2, 1.6f, 2});
  room.Join("p", "PLAYER", {0, 0, 2}, 90);
  const auto joint = [&] {
    return room.Look().cause() == "joint_attention" && room.OnFace("cup");
  };
  EXPECT_EQ(room.Share(0.8, joint), 0);
  EXPECT_GT(room.Share(2.2, joint), 0.2);
  room.Move("p", {0, 0, 2}, 0);
  room.Run(1);
  room.Move("p", {0, 0, 2}, 90);
  EXPECT_EQ(room.Share(4, joint), 0);
}

TEST(Targeting, GlancesAtAnObjectThatSpeechNames) {
  GazeRoom room;
  room.JoinPlayer("p", 0);
  room.Join("o1", "OBJECT", room.At(40, -15), 0, "name: 'Red Door'");
  const auto mentioned = [&] {
    return room.Look().cause() == "mentioned" && room.OnFace("o1");
  };
  room.Send("transcript { id: 'p' text: 'The red doormat is wet.' }");
  EXPECT_EQ(room.Share(3, mentioned), 0);
  room.Send("transcript { id: 'p' text: 'Try the red door.' }");
  EXPECT_GT(room.Share(3, mentioned), 0.25);
}

TEST(Targeting, ReportsAndReturnsAPlayersLook) {
  GazeRoom room;
  room.JoinPlayer("p", 30);
  const auto reports = [&] {
    std::vector<bool> looking;
    for (const v1::Event& event : room.events) {
      if (event.has_player_looking())
        looking.push_back(event.player_looking().looking());
    }
    return looking;
  };
  room.Run(1.5);
  EXPECT_THAT(reports(), ElementsAre(true));
  EXPECT_EQ(room.Look().cause(), "watched");
  room.Move("p", {0, 0, 2}, 90);
  room.Run(0.5);
  EXPECT_THAT(reports(), ElementsAre(true));
  room.Run(1);
  EXPECT_THAT(reports(), ElementsAre(true, false));
}

TEST(Targeting, InACrowdThinksLessOftenAndReturnsWithoutAPop) {
  for (const bool unwatched : {false, true}) {
    GazeRoom room;
    room.Tune("", R"({"gaze": {"crowd": {"enabled": true, "rateHz": 1}}})");
    room.JoinPlayer("p", 100, unwatched ? 9 : 30);
    if (unwatched) room.room.SetAudience(Audience::kNobody);
    room.Run(1.1);
    Offer(room, "fire", 20, 1, 40);
    room.Run(0.6);
    EXPECT_NE(room.Look().kind(), v1::GAZE_TARGET_KIND_CANDIDATE);
    room.Run(0.6);
    EXPECT_EQ(room.Look().kind(), v1::GAZE_TARGET_KIND_CANDIDATE);

    room.room.SetAudience(Audience::kViewers);
    room.JoinPlayer("p", 100, 9);
    float yaw = room.RoomAngles(kHead).x;
    room.Run(2, [&] {
      EXPECT_LT(std::abs(room.RoomAngles(kHead).x -
                         std::exchange(yaw, room.RoomAngles(kHead).x)),
                4);
    });
    Offer(room, "fire", 20, 0, 0);
    room.Tick();
    EXPECT_NE(room.Look().kind(), v1::GAZE_TARGET_KIND_CANDIDATE);
  }
}

TEST(ScriptedLooks, SettleThenComplete) {
  GazeRoom room;
  Offer(room, "fire", 99, 1, -30);
  const glm::vec3 target = room.At(50);
  room.GazeAt(target, "handle: 1 hold_s: 3");
  room.Run(0.4);
  EXPECT_EQ(room.Outcome(1), "");
  room.Run(2);
  EXPECT_EQ(room.Outcome(1), "settled");
  EXPECT_LT(room.GazeError("a", target), 1);
  room.Run(1);
  EXPECT_EQ(room.Outcome(1), "settled, completed");
}

TEST(ScriptedLooks, RankByKindThenPriorityThenAge) {
  GazeRoom room;
  const glm::vec3 points[] = {room.At(-30), room.At(0), room.At(30)};
  room.Send("glance_at { id: 'a' handle: 9 target { point { z: 1 } } }");
  room.GazeAt(points[0], "handle: 1 priority: 5");
  room.GazeAt(points[1], "handle: 2");
  room.GazeAt(points[2], "handle: 3");
  for (const int shown : {0, 2, 1}) {
    room.Run(2);
    EXPECT_LT(room.GazeError("a", points[shown]), 1) << shown;
    for (int repeat = 0; repeat < 2; ++repeat)
      room.Send("release_gaze { id: 'a' handle: " + std::to_string(shown + 1) +
                " }");
  }
  room.Tick();
  EXPECT_EQ(room.Outcome(9), "interrupted: outranked");
  EXPECT_EQ(room.Outcome(2), "settled, completed");
}

TEST(ScriptedLooks, SayWhyTheyEnded) {
  GazeRoom room;
  room.Follow(room.At(170), "handle: 1");
  room.Run(3);
  room.Send("leave { id: 'ball' }");
  room.Tick();
  room.GazeAt(room.At(0), "handle: 2");
  room.Join("a", "CHARACTER", {0, 0, 0}, 0, "disabled_modules: MODULE_GAZE");
  room.GazeAt(room.At(0), "handle: 3");
  room.Tick();
  EXPECT_EQ(room.Outcome(1), "interrupted: target_left");
  EXPECT_EQ(room.Outcome(2), "interrupted: rejoined");
  EXPECT_EQ(room.Outcome(3), "refused: module_off");
}

TEST(ScriptedLooks, YieldToALockAsItsFidelitySays) {
  GazeRoom room;
  room.JoinPlayer("p", 0);
  room.Tune(
      "a",
      R"({"attention": {"eyeContact": "EYE_CONTACT_ALWAYS_LOCK", "lockOn": "p"}})");
  room.Run(1);
  room.Send("glance_at { id: 'a' handle: 1 target { point { x: 1 } } }");
  room.GazeAt(room.At(20), "handle: 2");
  room.Run(2);
  room.Tune("a", R"({"gaze": {"fidelity": "GAZE_FIDELITY_EXACT"}})");
  room.GazeAt(room.At(20), "handle: 3");
  room.Tick();
  room.Tune("a", R"({"gaze": {"exactAllowsGazeAt": true}})");
  room.GazeAt(room.At(20), "handle: 4");
  room.Run(2);
  EXPECT_EQ(room.Outcome(1), "refused: eye_contact_held");
  EXPECT_EQ(room.Outcome(2), "settled, interrupted: eye_contact_held");
  EXPECT_EQ(room.Outcome(3), "refused: eye_contact_held");
  EXPECT_EQ(room.Outcome(4), "settled");
}

}  // namespace
}  // namespace mien
