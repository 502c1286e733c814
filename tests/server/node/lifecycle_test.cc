// How rooms, participants and nodes come to an end.

#include "gmock/gmock.h"
#include "tests/server/node/stream_fixture.h"
#include "tests/support/process.h"

namespace mien {
namespace {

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
