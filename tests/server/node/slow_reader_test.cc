#include "tests/server/node/stream_fixture.h"
#include "tests/support/process.h"

namespace mien {
namespace {

// Frames large enough to fill a connection's buffers soon.
constexpr char kLargeFrames[] = "self_contained: true";

TEST_P(StreamTest, AStalledReaderSlowsNobodyAndResumesAtThePresent) {
  constexpr int kTicks = 300;
  TestClient healthy = Connect();
  TestClient stalled = Connect();
  healthy.Ask(SendTo("r", CrowdJoins()));
  healthy.Ask(SubscribeTo("r"));
  stalled.Ask(SubscribeTo("r", kLargeFrames));
  for (int i = 0; i < kTicks; ++i) Step(healthy);
  EXPECT_EQ(healthy.received().frames().rbegin()->tick(), kTicks);

  // The reply comes after all that the network held.
  stalled.Ask("ping {}");
  const int backlog = stalled.received().frames_size();
  EXPECT_LT(backlog, kTicks / 4);

  Step(stalled);
  EXPECT_EQ(stalled.received().frames(backlog).tick(), kTicks + 1);
  ExpectDecodable(stalled.received());
}

TEST_P(StreamTest, APeerThatVanishesInMidWriteIsFreed) {
  TestClient healthy = Connect();
  TestClient vanished = Connect();
  healthy.Ask(SendTo("r", CrowdJoins()));
  healthy.Ask(SubscribeTo("r"));
  vanished.Ask(SubscribeTo("r", kLargeFrames));
  for (int i = 0; i < 100; ++i) Step(healthy);
  const auto subscribers = [&] {
    return healthy.Ask("list_rooms {}").rooms().rooms(0).subscribers();
  };
  ASSERT_EQ(subscribers(), 2);
  healthy.Ask("unsubscribe { room: 'r' }");
  // In steps, so that no write of the healthy client spans the timeout.
  EXPECT_TRUE(Eventually([&] {
    clock_.Advance(std::chrono::seconds(1));
    return subscribers() == 0;
  }));
}

}  // namespace
}  // namespace mien
