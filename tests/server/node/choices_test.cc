// What subscribers can choose to get, and what operators can do to rooms.

#include "gmock/gmock.h"
#include "tests/server/node/stream_fixture.h"
#include "tests/support/process.h"

namespace mien {
namespace {

constexpr char kTalk[] =
    "inputs { speak { id: 'a' text: 'Mind that you bring the three red baskets "
    "back before noon.' } } inputs { play_action { id: 'b' name: 'beckon' } }";

size_t PoseBytes(const v1::ConnectResponse& stream) {
  size_t bytes = 0;
  for (const v1::Frame& frame : stream.frames()) bytes += frame.poses().size();
  return bytes;
}

TEST_P(StreamTest, ThinnerStreamsShowTheSamePoses) {
  TestClient full = Connect();
  full.Ask(SendTo("r", std::string(kPairJoins) + kTalk));
  full.Ask(SubscribeTo("r"));
  std::vector<TestClient> thin;
  for (const char* choices :
       {"frame_rate_hz: 10", "omit_fingers: true omit_face: true",
        "characters: ['nobody', 'b', 'c']", "batch_ms: 100",
        "frame_rate_hz: 15 self_contained: true characters: 'a'"})
    thin.emplace_back(Connect()).Ask(SubscribeTo("r", choices));
  TestClient late = Connect();
  for (int tick = 1; tick <= 91; ++tick) {
    if (tick == 20) late.Ask(SubscribeTo("r", "frame_rate_hz: 10"));
    if (tick == 31) full.Ask(SendTo("r", "inputs { join { id: 'c' } }"));
    Step(full);
    for (TestClient& client : thin) client.Ask("ping {}");
    late.Ask("ping {}");
  }
  const DecodedRoom truth = ExpectDecodable(full.received());
  std::vector<DecodedRoom> seen;
  for (TestClient& client : thin) {
    ASSERT_TRUE(client.ReadUntil(
        [&] { return client.received().frames().rbegin()->tick() == 91; }));
    seen.push_back(ExpectDecodable(client.received()));
    for (const auto& [tick, characters] : seen.back()) {
      for (const auto& [id, frame] : characters)
        ASSERT_EQ(frame.pose.rotations.Get(kHead),
                  truth.at(tick).at(id).pose.rotations.Get(kHead));
    }
  }
  EXPECT_EQ(seen[0].size(), 31);
  EXPECT_EQ(ExpectDecodable(late.received()).at(61).at("a").face,
            truth.at(61).at("a").face);
  EXPECT_EQ(seen[1].at(40).at("a").face, FaceWeights{});
  EXPECT_EQ(seen[1].at(40).at("b").pose.rotations.Get(kRightIndexProximal),
            seen[1].at(1).at("b").pose.rotations.Get(kRightIndexProximal));
  EXPECT_LT(PoseBytes(thin[1].received()), 0.9 * PoseBytes(full.received()));
  EXPECT_EQ(seen[2].at(30).size(), 1);
  EXPECT_EQ(seen[2].at(31).size(), 2);
  EXPECT_EQ(seen[3].size(), 91);
  EXPECT_EQ(thin[3].received().events_size(), full.received().events_size());
  EXPECT_EQ(seen[4].size(), 46);
}

TEST_P(StreamTest, ABatchIsOneWrite) {
  TestClient client = Connect();
  TestClient batched = Connect();
  client.Ask(SubscribeTo("r"));
  batched.Ask(SubscribeTo("r", "batch_ms: 100"));
  for (int i = 0; i < 3; ++i) Step(client);
  ASSERT_TRUE(batched.ReadFrames(1));
  batched.Ask("ping {}");
  EXPECT_EQ(batched.received().frames_size(), 1);
  Step(client);
  ASSERT_TRUE(batched.ReadFrames(2));
  EXPECT_EQ(batched.received().frames_size(), 4);
}

TEST_P(StreamTest, SubscribingAgainLosesNoEvent) {
  TestClient client = Connect();
  client.Ask(SendTo("r", kPairJoins));
  client.Ask(SubscribeTo("r"));
  for (int handle = 1; handle <= 20; ++handle) {
    client.Ask(
        SendTo("r", "inputs { play_action { id: 'a' name: 'none' handle: " +
                        std::to_string(handle) + " } }"));
    clock_.Step();
    client.Ask(SubscribeTo("r"));
    client.Ask("list_rooms {}");
  }
  Step(client);
  int updates = 0;
  for (const v1::Events& events : client.received().events())
    updates +=
        std::ranges::count_if(events.events(), &v1::Event::has_command_update);
  EXPECT_EQ(updates, 20);
}

TEST_P(StreamTest, ARoomCanBeInspectedAndClosed) {
  options_.name = "first";
  TestClient client = Connect();
  client.Ask(SendTo("r", kPairJoins));
  client.Ask(SubscribeTo("r"));
  const auto watch =
      OpenGrpc(node_->grpc_address(), "/mien.v1.MienService/Watch");
  watch->Write(Parse<v1::WatchRequest>("room: 'r'").SerializeAsString());
  ASSERT_TRUE(Eventually([&] {
    return client.Ask("inspect_room { room: 'r' }").inspected().subscribers() ==
           2;
  }));
  Step(client);
  const v1::InspectRoomResponse report =
      client.Ask("inspect_room { room: 'r' }").inspected();
  EXPECT_EQ(report.node(), "first");
  EXPECT_EQ(report.tick(), 1);
  EXPECT_EQ(report.roster().participants_size(), 2);
  EXPECT_EQ(report.diagnostics().characters_size(), 2);

  EXPECT_TRUE(IsOk(client.Do("close_room { room: 'r' }")));
  EXPECT_TRUE(IsOk(watch->Finish()));
  EXPECT_EQ(client.Ask("list_rooms {}").rooms().rooms_size(), 0);
  EXPECT_THAT(client.received().closed_rooms(), testing::ElementsAre("r"));
}

TEST_P(StreamTest, ATransientParticipantLeavesWithItsStream) {
  TestClient stays = Connect();
  Connect().Ask(SendTo("r",
                       "inputs { join { id: 'kept' } } inputs { join { id: 'p' "
                       "kind: PARTICIPANT_KIND_PLAYER transient: true } }"));
  EXPECT_TRUE(Eventually([&] {
    return stays.Ask("list_rooms {}").rooms().rooms(0).participants() == 1;
  }));
}

TEST_P(StreamTest, ADrainingNodeServesItsRoomsAndTakesNoMore) {
  TestClient client = Connect();
  client.Ask(SubscribeTo("r"));
  node_->StartDraining();
  const auto get = [&](const std::string& path) {
    return HttpGet(node_->http_address(), path);
  };
  EXPECT_THAT(get("/readyz"), testing::HasSubstr(" 503 "));
  EXPECT_THAT(get("/healthz"), testing::HasSubstr(" 200 "));
  EXPECT_TRUE(FailsWith(client.Do(SubscribeTo("new")), "retry"));
  EXPECT_TRUE(IsOk(client.Do(SendTo("r", kPairJoins))));
  Step(client);
  Step(client);
  for (const char* series : {"mien_rooms 1", "mien_characters 2",
                             "mien_streams 1", "mien_tick_seconds_count",
                             "mien_refusals_total{code=\"UNAVAILABLE\"} 1"})
    EXPECT_THAT(get("/metrics"), testing::HasSubstr(series));
}

}  // namespace
}  // namespace mien
