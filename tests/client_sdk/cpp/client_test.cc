#include "mien/client.h"

#include <atomic>
#include <mutex>

#include "gmock/gmock.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "mien/v1/service.grpc.pb.h"
#include "tests/client_sdk/cpp/made_room.h"
#include "tests/support/matchers.h"
#include "tests/support/process.h"

namespace mien {
namespace {

// A server on a real socket that can be made to misbehave. It sends heartbeats
// only after a subscription's first frame, and refuses the room "bad".
class ScriptedServer : public v1::MienService::Service {
 public:
  ScriptedServer() {
    grpc::ServerBuilder builder;
    builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(),
                             &port_);
    builder.RegisterService(this);
    server_ = builder.BuildAndStart();
  }
  ~ScriptedServer() override { Stop(); }

  void Stop() {
    stalled = false;
    server_->Shutdown(std::chrono::system_clock::now());
  }
  std::string address() const { return "127.0.0.1:" + std::to_string(port_); }

  grpc::Status Connect(
      grpc::ServerContext*,
      grpc::ServerReaderWriter<v1::ConnectResponse, v1::ConnectRequest>* stream)
      override {
    for (v1::ConnectRequest request; stream->Read(&request);) {
      Eventually([this] { return !stalled; });
      stream->Write(Answer(request));
    }
    return grpc::Status::OK;
  }

  std::atomic<bool> stalled = false;
  std::atomic<int> frames_to_break = 0;
  std::atomic<int> subscriptions = 0;
  std::atomic<int> sends = 0;
  std::atomic<int> echoed = 0;

 private:
  v1::ConnectResponse Answer(const v1::ConnectRequest& request) {
    v1::ConnectResponse response;
    if (request.subscribe().room() == "r") {
      MadeRoom room;
      room.characters["b"].position.x = ++subscriptions;
      response = room.Next(0);
      if (frames_to_break-- > 0) response.mutable_frames(0)->clear_poses();
      response.mutable_heartbeat()->set_sequence(7);
      *response.add_events() = Parse<v1::Events>(
          "room_handle: 1 tick: 2 events { floor_taken { holder: 'b' } }");
    }
    if (request.has_heartbeat()) echoed = request.heartbeat().sequence();
    v1::Reply& reply = *response.add_replies();
    reply.set_request_id(request.request_id());
    if (request.has_send()) reply.mutable_sent()->set_tick(++sends);
    if (request.send().room() == "bad" || request.subscribe().room() == "bad") {
      *reply.mutable_error() = Parse<v1::Error>("code: 3 message: 'room: bad'");
    }
    return response;
  }

  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

class ClientTest : public testing::Test {
 protected:
  ClientOptions Options(double silence_s = 60) {
    return {
        .address = server_.address(),
        .silence_timeout_s = silence_s,
        .on_connection =
            [this](const absl::Status& status) {
              Note("connection " + status.ToString());
            },
        .on_error =
            [this](const absl::Status& status) {
              Note("error " + status.ToString());
            },
        .on_roster =
            [this](const v1::Roster& roster) {
              Note("roster " + roster.room());
            },
        .on_event =
            [this](const std::string& room, uint64_t, const v1::Event& event) {
              Note("floor " + room + " " + event.floor_taken().holder());
            },
    };
  }

  void Note(const std::string& line) {
    const std::scoped_lock lock(mutex_);
    notes_ += line + "\n";
  }

  bool Noted(const std::string& text) {
    return Eventually([&] {
      const std::scoped_lock lock(mutex_);
      return notes_.find(text) != std::string::npos;
    });
  }

  // Each subscription that the server gets puts "b" a metre further along.
  static bool Reaches(const Client& client, float x) {
    RoomSample sample;
    return Eventually([&] {
      return client.Sample("r", Now(), sample) &&
             sample.Find("b")->frame.position.x >= x;
    });
  }

  ScriptedServer server_;
  std::mutex mutex_;
  std::string notes_;
};

TEST_F(ClientTest, DeliversPosesRostersAndEventsAndEchoesHeartbeats) {
  Client client(Options());
  client.Subscribe("r");
  EXPECT_TRUE(Reaches(client, 1));
  EXPECT_TRUE(Noted("connection OK\nroster r\nfloor r b\n"));
  EXPECT_EQ(client.GetRoster("r")->floor_holder(), "b");
  EXPECT_TRUE(Eventually([&] { return server_.echoed == 7; }));
  client.Unsubscribe("r");
  EXPECT_FALSE(client.GetRoster("r"));
}

TEST_F(ClientTest, ReportsRefusalsAndCarriesOn) {
  Client client(Options());
  client.Subscribe("bad");
  EXPECT_TRUE(IsOk(client.Send("bad", {})));
  EXPECT_TRUE(Noted(
      "error INVALID_ARGUMENT: room: bad\nerror INVALID_ARGUMENT: room: bad"));
  EXPECT_TRUE(FailsWith(client.SendAndWait("bad", {}), "room: bad"));
  EXPECT_EQ(client.SendAndWait("r", {}).value_or(0), 3);
}

TEST_F(ClientTest, SendsWhatIsQueuedBeforeItCloses) {
  {
    Client client(Options());
    for (int i = 0; i < 20; ++i) ASSERT_TRUE(IsOk(client.Send("r", {})));
  }
  EXPECT_EQ(server_.sends, 20);
}

TEST_F(ClientTest, NoticesASilentServerAndResubscribes) {
  Client client(Options(/*silence_s=*/0.3));
  client.Subscribe("r");
  EXPECT_TRUE(Noted("the server has been silent for 0.3 s\nconnection OK"));
  EXPECT_TRUE(Reaches(client, 2));
}

TEST_F(ClientTest, StartsAgainAfterABrokenFrame) {
  server_.frames_to_break = 1;
  Client client(Options());
  client.Subscribe("r");
  EXPECT_TRUE(Noted("room \"r\", tick 1"));
  EXPECT_TRUE(Reaches(client, 2));
}

TEST_F(ClientTest, BoundsItsQueueAndFailsWhatALostConnectionTook) {
  ClientOptions options = Options();
  options.max_queued_bytes = 1 << 20;
  options.request_timeout_s = 0.1;
  Client client(options);
  ASSERT_TRUE(IsOk(client.WaitForConnection()));
  server_.stalled = true;
  EXPECT_TRUE(FailsWith(client.SendAndWait("r", {}), "no reply from"));

  v1::ConnectRequest request;
  request.mutable_read_conversation()->set_content(std::string(100'000, 'x'));
  std::atomic<int> unanswered = 0;
  absl::Status status;
  for (int i = 0; i < 1000 && status.ok(); ++i) {
    status = client.Request(request, [&](const auto&) { --unanswered; });
    unanswered += status.ok();
  }
  EXPECT_TRUE(FailsWith(status, "does not fit in the client's queue"));

  server_.Stop();
  EXPECT_TRUE(Noted("lost the server"));
  EXPECT_EQ(unanswered, 0);
  EXPECT_TRUE(absl::IsUnavailable(client.Send("r", {})));
}

TEST_F(ClientTest, SaysWhyItCannotConnect) {
  server_.Stop();
  Client client(Options());
  EXPECT_TRUE(FailsWith(client.WaitForConnection(),
                        "cannot reach a server at " + server_.address()));
  EXPECT_TRUE(FailsWith(client.Bind({}), "Connection refused"));
}

TEST_F(ClientTest, ACallbackMaySendButNotWait) {
  Client client(Options());
  ASSERT_TRUE(IsOk(
      client.Request(Parse<v1::ConnectRequest>("ping {}"), [&](const auto&) {
        Note(client.Send("r", {}).ToString());
        Note(client.SendAndWait("r", {}).status().ToString());
      })));
  EXPECT_TRUE(Noted("OK\nFAILED_PRECONDITION: a callback cannot wait"));
}

}  // namespace
}  // namespace mien
