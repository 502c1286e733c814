#include <random>

#include "tests/server/node/stream_fixture.h"

namespace mien {
namespace {

TEST_P(StreamTest, BadRequestsNameTheCauseAndChangeNothing) {
  std::string too_many;
  for (int i = 0; i < 1025; ++i) too_many += "inputs { leave { id: 'a' } }";
  const std::string join_c = "inputs { join { id: 'c' } }";
  const std::pair<std::string, std::string> cases[] = {
      {SendTo(
           "r",
           join_c +
               "inputs { move { id: 'a' placement { position { x: nan } } } }"),
       "inputs[1].move.placement.position"},
      {SendTo("r", "inputs { move { id: 'a' placement { rotation {} } } }"),
       "inputs[0].move.placement.rotation"},
      {SendTo("new", join_c + "inputs { leave { id: 'ghost' } }"),
       "unknown id \"ghost\""},
      {SendTo("r", join_c + R"(inputs { join { id: "d" rig { skeleton {
                nodes { name: "x" parent: 1 } nodes { name: "y" parent: 0 } } } } })"),
       "inputs[1].join.rig"},
      {SendTo("new", "inputs { join { id: 'd' rig { avatar: 'none.glb' } } }"),
       "none.glb"},
      {SendTo("r", too_many), "inputs: there are 1025"},
      {SendTo("", join_c), "room:"},
      {SubscribeTo(std::string(129, 'x')), "room:"},
      {"unsubscribe { room: 'new' }", "not subscribed to \"new\""},
      {"get_settings { room: 'new' id: 'ghost' }", "ghost"},
      {"bind { rig { avatar: '../outside.glb' } }", "rig"},
      {R"(read_conversation { file_name: "a.vtt" content: "WEBVTT\n\n\xff\xfe --> \xc3\n" })",
       "a.vtt"},
      {"heartbeat { sequence: 99999 }", "heartbeat.sequence"},
      {SubscribeTo("r", "frame_rate_hz: 2"), "frame_rate_hz"},
      {SubscribeTo("r", "batch_ms: 201"), "batch_ms"},
      {"inspect_room { room: 'new' }", "no such room"},
      {"close_room { room: 'new' }", "no such room"},
      {"", "kind:"},
  };
  TestClient client = Connect();
  client.Ask(SendTo("r", kPairJoins));
  client.Ask(SubscribeTo("r"));
  for (const auto& [request, cause] : cases) {
    EXPECT_TRUE(FailsWith(client.Do(request), cause));
    Step(client);
  }
  const v1::Reply listed = client.Ask("list_rooms {}");
  ASSERT_EQ(listed.rooms().rooms_size(), 1);
  EXPECT_EQ(listed.rooms().rooms(0).participants(), 2);
  ExpectDecodable(client.received());
}

TEST_P(StreamTest, BrokenMessagesGetAReplyAndTheStreamGoesOn) {
  TestClient client = Connect();
  client.Ask(SubscribeTo("r"));
  std::string bytes = RequestBytes("request_id: 7 " + SendTo("QQ", kPairJoins));
  EXPECT_TRUE(
      FailsWith(Outcome(client.AskRaw(bytes.substr(0, 20), 7)), "truncated"));
  EXPECT_TRUE(FailsWith(Outcome(client.AskRaw("{\"ping\": {}}", 0)),
                        "not a binary mien.v1.ConnectRequest"));
  EXPECT_TRUE(FailsWith(Outcome(client.AskRaw("", 0)), "kind:"));
  bytes[bytes.find('Q')] = '\xff';
  EXPECT_TRUE(FailsWith(Outcome(client.AskRaw(bytes, 7)),
                        "'mien.v1.SendRequest.room' contains invalid UTF-8"));
  Step(client);
}

TEST_P(StreamTest, AnOversizedMessageIsRefusedAndTheStreamGoesOn) {
  TestClient client = Connect();
  client.Ask(SubscribeTo("r"));
  const auto send = [&](size_t size) {
    auto request = Parse<v1::ConnectRequest>("request_id: 7 ping {}");
    request.GetReflection()->MutableUnknownFields(&request)->AddLengthDelimited(
        15, std::string(size - 9, 'x'));
    EXPECT_EQ(request.ByteSizeLong(), size);
    return Outcome(client.AskRaw(request.SerializeAsString(), 7));
  };
  EXPECT_TRUE(IsOk(send(4 << 20)));
  EXPECT_TRUE(FailsWith(send((4 << 20) + 1),
                        "4194305 bytes, and the limit is 4194304"));
  EXPECT_TRUE(absl::IsResourceExhausted(send(20 << 20)));
  Step(client);
}

TEST_P(StreamTest, MutatedMessagesLeaveTheStreamRunning) {
  TestClient client = Connect();
  const std::string valid = RequestBytes(SendTo(
      "r",
      std::string(kPairJoins) +
          "inputs { transcript { id: 'a' text: 'Hi' words { end_s: 1 } } }"));
  std::mt19937 random(1);

  for (int i = 0; i < 500; ++i) {
    std::string bytes = valid;
    bytes[random() % bytes.size()] = static_cast<char>(random());
    client.wire().Write(bytes);
    if (i % 20 == 0) client.Ask("ping {}");
  }
  EXPECT_TRUE(IsOk(client.Do(SubscribeTo("r"))));
  EXPECT_GT(client.received().replies_size(), 200);
  Step(client);
}

TEST_P(StreamTest, ASubscriptionThatCannotBeServedSaysWhy) {
  options_.rooms.limits.rooms = 2;
  options_.rooms.limits.subscriptions_per_stream = 1;
  TestClient client = Connect();
  client.Ask(SendTo("one", kPairJoins));
  client.Ask(SendTo("two", kPairJoins));
  EXPECT_TRUE(FailsWith(client.Do(SubscribeTo("three")), "limit of 2 rooms"));
  EXPECT_TRUE(IsOk(client.Do(SubscribeTo("one"))));
  EXPECT_TRUE(
      FailsWith(client.Do(SubscribeTo("two")), "limit of 1 subscriptions"));
  EXPECT_TRUE(IsOk(client.Do(SubscribeTo("one"))));
  Step(client);
}

TEST_P(StreamTest, AFloodOfCaptionsStaysWithinWhatAClientAccepts) {
  TestClient client = Connect();
  client.Ask(
      SendTo("r", "inputs { join { id: 'p' kind: PARTICIPANT_KIND_PLAYER } }"));
  client.Ask(SubscribeTo("r"));
  const std::string caption =
      "inputs { transcript { id: 'p' kind: TRANSCRIPT_KIND_TYPED text: '" +
      std::string(16'000, 'x') + "' } }";
  for (int i = 0; i < 300; ++i)
    ASSERT_TRUE(IsOk(client.Do(SendTo("r", caption))));
  Step(client);
  Step(client);
  EXPECT_GT(client.received().events_size(), 0);
  EXPECT_LT(client.received().ByteSizeLong(), 2 << 20);
}

}  // namespace
}  // namespace mien
