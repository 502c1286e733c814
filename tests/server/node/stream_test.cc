#include <map>

#include "tests/server/node/stream_fixture.h"
#include "tests/support/process.h"

namespace mien {
namespace {

using std::chrono::seconds;

INSTANTIATE_TEST_SUITE_P(On, StreamTest,
                         testing::Values(Transport::kGrpc,
                                         Transport::kWebSocket),
                         [](const auto& info) {
                           return info.param == Transport::kGrpc ? "Grpc"
                                                                 : "WebSocket";
                         });

int RoomCount(TestClient& client) {
  return client.Ask("list_rooms {}").rooms().rooms_size();
}

TEST_P(StreamTest, InputsShowInTheAcknowledgedTick) {
  TestClient client = Connect();
  ASSERT_TRUE(IsOk(client.Do(SubscribeTo("r"))));
  Step(client);
  EXPECT_EQ(client.Ask(SendTo("r", kPairJoins)).sent().tick(), 2);
  Step(client);
  Step(client);
  const auto& frames = client.received().frames();
  EXPECT_EQ(frames[0].roster().room(), "r");
  EXPECT_EQ(frames[1].tick(), 2);
  EXPECT_EQ(frames[1].roster().participants_size(), 2);
  EXPECT_FALSE(frames[2].has_roster());
  EXPECT_EQ(frames[2].server_time_ms(), 100);
}

TEST_P(StreamTest, LateJoinStartsWithAWholePoseThenSharesTheStream) {
  TestClient early = Connect();
  early.Ask(SendTo("r", kPairJoins));
  early.Ask(SubscribeTo("r"));
  for (int i = 0; i < 10; ++i) Step(early);
  TestClient late = Connect();
  late.Ask(SubscribeTo("r"));
  for (int i = 0; i < 5; ++i) Step(early);
  ASSERT_TRUE(late.ReadFrames(5));

  const v1::ConnectResponse& got = late.received();
  EXPECT_EQ(got.frames(0).tick(), 11);
  ASSERT_EQ(got.rigs_size(), 1);
  EXPECT_EQ(got.rigs(0).id(), got.frames(0).roster().participants(0).rig());
  ExpectDecodable(got);
  EXPECT_EQ(got.frames(4).poses(), early.received().frames(14).poses());
}

TEST_P(StreamTest, OptionsChooseWhatIsSent) {
  TestClient plain = Connect();
  TestClient other = Connect();
  plain.Ask(SendTo("r", kPairJoins));
  plain.Ask(SubscribeTo("r"));
  other.Ask(SubscribeTo("r",
                        "self_contained: true diagnostics: true omit_events: "
                        "true omit_rigs: true"));
  plain.Ask(SendTo("r", "inputs { transcript { id: 'a' text: 'Hello' } }"));
  for (int i = 0; i < 7; ++i) Step(plain);
  ASSERT_TRUE(other.ReadFrames(7));

  EXPECT_GT(plain.received().events_size(), 0);
  EXPECT_EQ(plain.received().events(0).room_handle(),
            plain.received().frames(0).room_handle());
  EXPECT_EQ(plain.received().diagnostics_size(), 0);
  v1::ConnectResponse& got = other.received();
  EXPECT_EQ(got.events_size() + got.rigs_size(), 0);
  EXPECT_EQ(got.diagnostics_size(), 2);
  // The last frame decodes without the others.
  *got.mutable_frames(6)->mutable_roster() = got.frames(0).roster();
  got.mutable_frames()->DeleteSubrange(0, 6);
  ExpectDecodable(got);
}

TEST_P(StreamTest, SubscribingAgainSyncsAndUnsubscribingStops) {
  TestClient client = Connect();
  client.Ask(SendTo("r", kPairJoins));
  client.Ask(SubscribeTo("r"));
  Step(client);
  client.Ask(SubscribeTo("r"));
  Step(client);
  EXPECT_TRUE(client.received().frames(1).has_roster());
  EXPECT_EQ(client.Ask("list_rooms {}").rooms().rooms(0).subscribers(), 1);

  EXPECT_TRUE(IsOk(client.Do("unsubscribe { room: 'r' }")));
  client.Ask(SubscribeTo("other"));
  for (int i = 0; i < 3; ++i) Step(client);
  EXPECT_EQ(client.received().frames_size(), 5);
  EXPECT_EQ(client.received().frames(4).tick(), 3);
  EXPECT_EQ(client.Ask("list_rooms {}").rooms().rooms(1).subscribers(), 0);
}

TEST_P(StreamTest, ManyRoomsShareOneStreamItsWritesAndItsRigs) {
  constexpr int kRooms = 200;
  TestClient client = Connect();
  for (int i = 0; i < kRooms; ++i) {
    client.wire().Write(RequestBytes(SendTo(std::to_string(i), kPairJoins)));
    client.wire().Write(RequestBytes(SubscribeTo(std::to_string(i))));
  }
  const v1::Reply listed = client.Ask("list_rooms {}");
  ASSERT_EQ(listed.rooms().rooms_size(), kRooms);
  EXPECT_EQ(listed.rooms().rooms(2).room(), "10");
  EXPECT_EQ(listed.rooms().rooms(2).participants(), 2);
  EXPECT_EQ(client.received().replies_size(), 1)
      << "request_id 0 needs no reply";

  for (int i = 0; i < 3; ++i) Step(client, kRooms);
  std::map<uint32_t, v1::ConnectResponse> by_handle;
  for (const v1::Frame& frame : client.received().frames()) {
    *by_handle[frame.room_handle()].add_frames() = frame;
  }
  ASSERT_EQ(by_handle.size(), kRooms);
  for (const auto& [handle, stream] : by_handle) ExpectDecodable(stream);
  EXPECT_EQ(client.received().rigs_size(), 1);
  EXPECT_LT(client.messages_read(), kRooms / 2);
}

TEST_P(StreamTest, SameBytesOnOneAndFourWorkers) {
  constexpr int kRooms = 12;
  const auto run = [&](int workers, int seed) {
    node_ = nullptr;
    options_.rooms.workers = workers;
    TestClient client = Connect();
    const auto send_all = [&](const std::string& inputs) {
      for (int i = 0; i < kRooms; ++i) {
        EXPECT_TRUE(IsOk(client.Do(SendTo(std::to_string(i), inputs))));
      }
    };
    send_all("inputs { configure { seed: " + std::to_string(seed) + " } }" +
             kPairJoins);
    for (int i = 0; i < kRooms; ++i) client.Ask(SubscribeTo(std::to_string(i)));
    for (int tick = 0; tick < 90; ++tick) {
      if (tick == 5)
        send_all(
            "inputs { transcript { id: 'a' text: 'Did you see it, b?' } }");
      if (tick == 50)
        send_all("inputs { voice_activity { id: 'b' active: true } }");
      Step(client, kRooms);
    }
    // The last tick's events may trail its frames.
    Step(client, kRooms);
    std::map<uint32_t, std::string> bytes;
    for (const auto& frame : client.received().frames()) {
      bytes[frame.room_handle()] += frame.SerializeAsString();
    }
    for (const auto& events : client.received().events()) {
      if (events.tick() <= 90)
        bytes[events.room_handle()] += events.SerializeAsString();
    }
    return bytes;
  };
  const auto one = run(1, 7);
  EXPECT_EQ(one.size(), kRooms);
  EXPECT_TRUE(one == run(4, 7));
  EXPECT_FALSE(one == run(4, 8));
}

TEST_P(StreamTest, ALateRoomCatchesUpALittleAndSkipsALot) {
  TestClient client = Connect();
  client.Ask(SubscribeTo("r"));
  clock_.Advance(std::chrono::milliseconds(100));
  ASSERT_TRUE(client.ReadFrames(3));
  clock_.Advance(seconds(10));
  ASSERT_TRUE(client.ReadFrames(4));
  Step(client);
  const auto& frames = client.received().frames();
  EXPECT_EQ(frames[2].server_time_ms(), 100);
  EXPECT_EQ(frames[3].server_time_ms(), 10'100);
  EXPECT_EQ(frames[4].server_time_ms(), 10'133);
  EXPECT_EQ(frames[4].tick(), 5);
}

TEST_P(StreamTest, ARoomKeepsItsOwnTickRate) {
  TestClient client = Connect();
  client.Ask(SendTo("r", "inputs { configure { tick_rate_hz: 100 } }"));
  client.Ask(SubscribeTo("r"));
  clock_.Advance(std::chrono::milliseconds(100));
  ASSERT_TRUE(client.ReadFrames(10));
  EXPECT_EQ(client.received().frames(9).server_time_ms(), 100);
}

TEST_P(StreamTest, OnlyUnusedRoomsExpire) {
  TestClient client = Connect();
  client.Ask(SubscribeTo("watched"));
  client.Ask(SendTo("produced", kPairJoins));
  client.Ask(SendTo(
      "emptied", "inputs { join { id: 'a' } } inputs { leave { id: 'a' } }"));
  client.Ask(SubscribeTo("left"));
  client.Ask("unsubscribe { room: 'left' }");
  ASSERT_EQ(RoomCount(client), 4);
  clock_.Advance(seconds(59));
  ASSERT_TRUE(client.ReadFrames(1));
  EXPECT_EQ(RoomCount(client), 4);
  clock_.Advance(seconds(2));
  ASSERT_TRUE(Eventually([&] { return RoomCount(client) == 2; }));
  const v1::Reply listed = client.Ask("list_rooms {}");
  EXPECT_EQ(listed.rooms().rooms(0).room(), "produced");
  EXPECT_EQ(listed.rooms().rooms(1).room(), "watched");
}

TEST_P(StreamTest, ARoomExpiresAfterItsClientAndComesBackAsANewOne) {
  uint32_t handle = 0;
  {
    TestClient first = Connect();
    first.Ask(SendTo("r", kPairJoins));
    first.Ask(SubscribeTo("r"));
    Step(first);
    handle = first.received().frames(0).room_handle();
  }
  TestClient second = Connect();
  ASSERT_TRUE(Eventually([&] {
    clock_.Advance(seconds(20));
    return RoomCount(second) == 0;
  }));
  second.Ask(SubscribeTo("r"));
  Step(second);
  EXPECT_NE(second.received().frames(0).room_handle(), handle);
  EXPECT_EQ(second.received().frames(0).roster().participants_size(), 0);
}

TEST_P(StreamTest, AProducerThatVanishesReleasesTheFloor) {
  TestClient viewer = Connect();
  viewer.Ask(SubscribeTo("r"));
  {
    TestClient producer = Connect();
    producer.Ask(
        SendTo("r", R"(inputs { join { id: "p" kind: PARTICIPANT_KIND_PLAYER } }
                                inputs { voice_activity { id: "p" active: true } })"));
    Step(viewer);
    ASSERT_EQ(viewer.received().frames(0).roster().floor_holder(), "p");
  }
  const auto released = [&] {
    for (const auto& events : viewer.received().events()) {
      for (const v1::Event& event : events.events()) {
        if (event.has_floor_released()) return event.reason();
      }
    }
    return v1::REASON_UNSPECIFIED;
  };
  for (int i = 0; i < 3000 && !released(); ++i) Step(viewer);
  EXPECT_EQ(released(), v1::REASON_PRODUCER_GONE);
}

TEST_P(StreamTest, SlowRequestsKeepTheirPlace) {
  TestClient client = Connect();
  client.wire().Write(RequestBytes(
      "request_id: 1 " +
      SendTo("r", "inputs { join { id: 'a' rig { avatar: 'builtin/1' } } }")));
  client.wire().Write(
      RequestBytes("request_id: 2 bind { rig { avatar: 'builtin/2' } }"));
  client.wire().Write(RequestBytes(R"(request_id: 3 read_conversation {
    file_name: "a.vtt" content: "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>Hello\n" })"));
  client.wire().Write(
      RequestBytes("request_id: 4 get_settings { room: 'r' id: 'a' }"));
  EXPECT_TRUE(IsOk(client.Do(SendTo("r", "inputs { leave { id: 'a' } }"))));

  const auto& replies = client.received().replies();
  ASSERT_EQ(replies.size(), 5);
  EXPECT_TRUE(replies[0].has_sent());
  EXPECT_GT(replies[1].bound().binding().bones_size(), 20);
  EXPECT_GT(replies[2].conversation().entries_size(), 1);
  EXPECT_GT(replies[3].settings().settings_size(), 1);
}

TEST_P(StreamTest, AQuietStreamGetsHeartbeats) {
  TestClient client = Connect();
  EXPECT_TRUE(client.ReadUntil(
      [&] { return client.received().heartbeat().sequence() == 2; }));
}

TEST_P(StreamTest, StoppingTellsClientsWhy) {
  TestClient client = Connect();
  client.Ask(SubscribeTo("r"));
  Step(client);
  node_ = nullptr;
  const absl::Status status = client.wire().Finish();
  EXPECT_TRUE(absl::IsUnavailable(status)) << status;
  EXPECT_EQ(status.message(), "the server is stopping");
}

}  // namespace
}  // namespace mien
