#include "tests/services/body/stage.h"

namespace mien {
namespace {

TEST(MoveTo, WalksAShortPathAndJogsALongOne) {
  Stage stage;
  for (const auto& [metres, speed] : {std::pair(4.0f, 1.2f), {18.0f, 2.6f}}) {
    const int handle = stage.Walk({0, 0, metres});
    stage.meter.Run(2);
    EXPECT_NEAR(stage.room.Parameter("a", "speed"), speed, 0.05);
    EXPECT_EQ(stage.Await(handle), "completed");
    EXPECT_LT(glm::distance(stage.position(), {0, 0, metres}), 0.002);
    EXPECT_LT(
        std::abs(stage.meter.At(kLeftFoot).z - stage.meter.At(kRightFoot).z),
        0.13);
  }
}

TEST(MoveTo, TakesAHumansSteps) {
  Stage stage;
  stage.Walk({0, 0, 50}, "speed: 1.2");
  stage.meter.Run(2);
  stage.meter.steps = 0;
  stage.meter.Run(20);
  EXPECT_NEAR(stage.meter.steps * 3, 115, 10) << "a minute";
}

TEST(MoveTo, TurnsOnTheSpotFirstAndKeepsToCorners) {
  Stage stage;
  const int handle = stage.Walk({0, 0, -2}, "path { x: 2 z: -2 }");
  stage.meter.Run(0.6);
  EXPECT_LT(glm::length(stage.position()), 0.01);
  float strayed = 0;
  stage.meter.Run(7, [&] {
    strayed = std::max(strayed, std::min(std::abs(stage.position().x),
                                         std::abs(stage.position().z + 2)));
  });
  EXPECT_EQ(stage.Outcome(handle), "completed");
  EXPECT_LT(strayed, 0.1);
  EXPECT_NEAR(stage.heading(), 90, 5);
}

TEST(MoveTo, StopsGracefullyOrHardOrTeleports) {
  Stage stage;
  const auto run_on = [&](const char* stop) {
    const int walk = stage.Walk({0, 0, 90});
    stage.meter.Run(3);
    const float from = stage.position().z;
    EXPECT_EQ(stage.Await(stage.Command("stop", stop)), "completed");
    EXPECT_EQ(stage.Outcome(walk), "interrupted: stopped");
    return stage.position().z - from;
  };
  EXPECT_GT(run_on(""), 1.2);
  EXPECT_LT(run_on("hard: true"), 0.25);
  stage.Walk({500, 0, 0}, "teleport: true");
  stage.meter.Run(0.04);
  EXPECT_EQ(stage.position(), glm::vec3(500, 0, 0));
  EXPECT_NEAR(stage.meter.At(kLeftFoot).x, 500, 0.3);
}

TEST(MoveTo, IsAlikeAtEveryTickRateAndFarFromTheOrigin) {
  std::vector<float> places;
  for (const int hz : {10, 30, 120}) {
    Stage stage(nullptr, nullptr, hz);
    const int handle = stage.Walk({0, 0, 5}, "face { point { x: 9 z: 5 } }");
    stage.meter.Run(3);
    places.push_back(stage.position().z);
    EXPECT_EQ(stage.Await(handle), "completed");
    EXPECT_NEAR(stage.heading(), 90, 3) << hz;
    EXPECT_NEAR(stage.meter.steps, 12, 3) << hz;
    EXPECT_LT(stage.meter.slide.value, 0.01)
        << hz << " Hz " << stage.meter.slide.where;
    stage.Walk({99000, 0, 0}, "teleport: true");
    EXPECT_EQ(stage.Await(stage.Walk({99000.5, 0, 0}, "speed: 0.1")),
              "completed");
  }
  EXPECT_THAT(places, ::testing::Each(::testing::FloatNear(places[1], 0.08)));
}

TEST(Mover, IsFollowedWithPlantedFeetHoweverOftenItReports) {
  for (const int ticks : {1, 3, 6}) {
    Stage stage;
    float x = 0;
    for (int tick = 0; tick < 150; ++tick) {
      x = std::max(0.0f, 1.3f * static_cast<float>(tick - 9) / 30);
      if (tick % ticks == 0 || tick == 149)
        stage.room.Send(absl::StrCat(
            "move { id: 'a' placement { position { x: ", x, " } } }"));
      stage.meter.Run(1.0 / 30);
    }
    EXPECT_NEAR(stage.heading(), 90, 5) << "it faces its travel";
    stage.meter.Run(2);
    EXPECT_NEAR(stage.position().x, x, 0.001);
    EXPECT_GT(stage.meter.steps, 8);
    EXPECT_LT(stage.meter.slide.value, 0.01)
        << ticks << " " << stage.meter.slide.where;
  }
}

TEST(Mover, KeepsItsOwnRotationAndTakesOverFromAPath) {
  Stage stage;
  const int walk = stage.Walk({0, 0, 5});
  stage.meter.Run(2, [&] {
    stage.room.Move("a", {0, 0, -0.8 * (stage.room.time() - 0.2)});
  });
  EXPECT_EQ(stage.Outcome(walk), "interrupted: moved");
  EXPECT_NEAR(stage.heading(), 0, 1) << "it walks backward";
  EXPECT_LT(stage.meter.slide.value, 0.01) << stage.meter.slide.where;
}

TEST(Turning, ForGazeIsByStepsUnlessLocomotionIsOff) {
  for (const bool enabled : {true, false}) {
    Stage stage;
    stage.room.Tune("a", absl::StrCat(R"({"body": {"locomotion": {"enabled": )",
                                      enabled ? "true" : "false", "}}}"));
    stage.Command("gaze_at",
                  "target { point { x: 3 y: 1.6 z: -3 } } turn_body: true");
    stage.meter.Run(4);
    EXPECT_NEAR(stage.heading(), 135, 15);
    EXPECT_EQ(stage.meter.steps >= 3, enabled);
  }
}

TEST(PersonalSpace, IsKeptOnlyWhereAskedFor) {
  for (const bool steps_back : {false, true}) {
    Stage stage;
    if (steps_back)
      stage.room.Tune("a", R"({"body": {"locomotion": {"stepsBack": true}}})");
    stage.room.Join("p", "PLAYER", {0, 0, 0.45}, 180);
    stage.room.SetVoice("p", true);
    stage.meter.Run(4);
    EXPECT_NEAR(stage.position().z, steps_back ? -0.4 : 0, 0.01);
    EXPECT_NEAR(stage.heading(), 0, 1);
  }
}

}  // namespace
}  // namespace mien
