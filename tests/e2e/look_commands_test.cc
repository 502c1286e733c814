#include <csignal>
#include <limits>

#include "gmock/gmock.h"
#include "mien/client.h"
#include "tests/support/matchers.h"
#include "tests/support/server_process.h"

namespace mien {
namespace {

constexpr double kWaitS = 60;

class LookCommandsTest : public testing::Test {
 protected:
  void SetUp() override {
    client_.Subscribe("r");
    ASSERT_TRUE(IsOk(client_.SendAndWait(
        "r",
        {Parse<v1::Input>("join { id: 'ada' }"),
         Parse<v1::Input>("join { id: 'cup' kind: PARTICIPANT_KIND_OBJECT "
                          "placement { position { x: 1 y: 1 z: 2 } } }")})));
  }

  Command Look(const std::string& fields = "target { id: 'cup' }") {
    return client_
        .GazeAt("r", Parse<v1::GazeAt>("id: 'ada' " + fields),
                [this](const v1::CommandUpdate& update) {
                  told_.push_back(update.status());
                })
        .value();
  }

  static std::string Outcome(const Command& command) {
    const v1::CommandUpdate end = command.WaitUntilEnded(kWaitS).value();
    return v1::CommandStatus_Name(end.status()) + " " + end.cause();
  }

  std::vector<v1::CommandStatus> told_;
  ServerProcess server_;
  Client client_{{.address = server_.grpc}};
};

TEST_F(LookCommandsTest, ALookSettlesAndHoldsUntilItAloneIsReleased) {
  const Command waiting = Look("target { point { z: 3 } } priority: -1");
  const Command look = Look();
  EXPECT_NE(look.latest().handle(), waiting.latest().handle());
  EXPECT_EQ(look.WaitUntilSettled(kWaitS)->status(),
            v1::COMMAND_STATUS_SETTLED);
  EXPECT_TRUE(FailsWith(look.WaitUntilEnded(0.01), "has not ended"));
  ASSERT_TRUE(IsOk(client_.ReleaseGaze(look)));
  EXPECT_EQ(Outcome(look), "COMMAND_STATUS_COMPLETED ");
  EXPECT_TRUE(look.settled());
  EXPECT_FALSE(waiting.ended());
  ASSERT_TRUE(IsOk(client_.ReleaseGaze("r", "ada")));
  EXPECT_EQ(Outcome(waiting), "COMMAND_STATUS_COMPLETED ");
}

TEST_F(LookCommandsTest, AGlanceSaysWhyItWasCutShort) {
  const auto glance =
      Parse<v1::GlanceAt>("id: 'ada' target { id: 'cup' } duration_s: 60");
  const Command first = client_.GlanceAt("r", glance).value();
  const Command second = client_.GlanceAt("r", glance).value();
  EXPECT_EQ(Outcome(first), "COMMAND_STATUS_INTERRUPTED replaced");
  ASSERT_TRUE(
      IsOk(client_.Send("r", {Parse<v1::Input>("leave { id: 'cup' }")})));
  EXPECT_EQ(Outcome(second), "COMMAND_STATUS_INTERRUPTED target_left");
}

TEST_F(LookCommandsTest, TheBodysCommandsEndInTheSameWay) {
  const Command walk =
      client_.MoveTo("r", Parse<v1::MoveTo>("id: 'ada' path { z: 900 }"))
          .value();
  const Command point =
      client_
          .PointAt("r",
                   Parse<v1::PointAt>(
                       "id: 'ada' target { point { y: 1 z: 900 } } hold_s: 0"))
          .value();
  const Command action =
      client_.PlayAction("r", Parse<v1::PlayAction>("id: 'ada' name: 'fly'"))
          .value();
  EXPECT_EQ(Outcome(action), "COMMAND_STATUS_REFUSED unknown_action");
  ASSERT_TRUE(IsOk(point.WaitUntilSettled(kWaitS)));
  const Command stop = client_.Stop("r", Parse<v1::Stop>("id: 'ada'")).value();
  EXPECT_EQ(Outcome(stop), "COMMAND_STATUS_COMPLETED ");
  EXPECT_EQ(Outcome(point), "COMMAND_STATUS_COMPLETED ");
  EXPECT_EQ(Outcome(walk), "COMMAND_STATUS_INTERRUPTED stopped");
  EXPECT_TRUE(FailsWith(
      client_.SendAndWait(
          "r", {Parse<v1::Input>("join { id: 'bo' animation_set: 'a.json' }")}),
      "join.animation_set: \"a.json\": the server has no asset folder"));
}

TEST_F(LookCommandsTest, ARefusedRequestEndsIt) {
  const Command look = Look("target { id: 'nobody' }");
  EXPECT_THAT(
      look.WaitUntilSettled(std::numeric_limits<double>::infinity())->cause(),
      testing::HasSubstr("unknown id \"nobody\""));
  EXPECT_FALSE(look.settled());
  EXPECT_THAT(told_, testing::ElementsAre(v1::COMMAND_STATUS_REFUSED));
}

TEST_F(LookCommandsTest, ALostConnectionEndsIt) {
  const Command look = Look();
  ASSERT_TRUE(IsOk(look.WaitUntilSettled(kWaitS)));
  server_.Signal(SIGKILL);
  EXPECT_EQ(Outcome(look), "COMMAND_STATUS_INTERRUPTED connection_lost");
  EXPECT_THAT(told_, testing::ElementsAre(v1::COMMAND_STATUS_SETTLED,
                                          v1::COMMAND_STATUS_INTERRUPTED));
}

TEST_F(LookCommandsTest, NeedsTheRoomsEventsAndAnInputWithAHandle) {
  const Command look = Look();
  client_.Subscribe(Parse<v1::WatchRequest>("room: 'r' omit_events: true"));
  EXPECT_EQ(Outcome(look), "COMMAND_STATUS_INTERRUPTED unsubscribed");
  EXPECT_TRUE(FailsWith(client_.GazeAt("r", {}), "without omit_events"));

  client_.Subscribe("r");
  for (const char* input :
       {"leave { id: 'ada' }", "release_gaze { id: 'ada' }"}) {
    EXPECT_TRUE(FailsWith(client_.Start("r", Parse<v1::Input>(input)),
                          "is not a command"));
  }
  const Command next = Look();
  client_.Unsubscribe("r");
  EXPECT_EQ(Outcome(next), "COMMAND_STATUS_INTERRUPTED unsubscribed");
  EXPECT_TRUE(FailsWith(client_.GazeAt("r", {}), "subscribe to it first"));
}

}  // namespace
}  // namespace mien
