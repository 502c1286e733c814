// What subscribers can choose to get.

#include "tests/server/node/stream_fixture.h"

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

}  // namespace
}  // namespace mien
