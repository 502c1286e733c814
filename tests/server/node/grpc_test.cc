#include "gmock/gmock.h"
#include "tests/server/support/messages.h"
#include "tests/server/support/test_client.h"
#include "tests/support/matchers.h"
#include "tests/support/process.h"

namespace mien {
namespace {

using testing::HasSubstr;

class GrpcTest : public testing::Test {
 protected:
  std::unique_ptr<Wire> Open(const std::string& path,
                             const std::string& request) {
    auto wire = OpenGrpc(node_->grpc_address(), path);
    wire->Write(request);
    return wire;
  }

  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(const std::string& method,
                                const std::string& request) {
    const auto wire = Open("/mien.v1.MienService/" + method,
                           Parse<Request>(request).SerializeAsString());
    Response response;
    const std::optional<std::string> bytes = wire->Read();
    if (absl::Status status = wire->Finish(); !status.ok()) return status;
    EXPECT_TRUE(bytes && response.ParseFromString(*bytes));
    return response;
  }

  absl::StatusOr<v1::SendResponse> Send(const std::string& request) {
    return Call<v1::SendRequest, v1::SendResponse>("Send", request);
  }

  std::unique_ptr<Node> node_ = StartNode({});
};

TEST_F(GrpcTest, SingleCallsDriveARoom) {
  const auto list = [&] {
    return Call<v1::ListRoomsRequest, v1::ListRoomsResponse>("ListRooms", "")
        .value();
  };
  EXPECT_EQ(list().rooms_size(), 0);
  EXPECT_EQ(Send(std::string("room: 'r'") + kPairJoins).value().tick(), 1);
  EXPECT_EQ(list().rooms(0).participants(), 2);
  const auto bound = Call<v1::BindRequest, v1::BindResponse>(
      "Bind", "rig { avatar: 'builtin/0' }");
  EXPECT_GT(bound.value().binding().bones_size(), 20);
}

TEST_F(GrpcTest, ErrorsOfSingleCallsAreStatuses) {
  const auto unknown = Send("room: 'r' inputs { leave { id: 'ghost' } }");
  EXPECT_TRUE(absl::IsNotFound(unknown.status()));
  EXPECT_TRUE(FailsWith(unknown, "inputs[0].leave.id"));
  EXPECT_TRUE(
      FailsWith(Open("/mien.v1.MienService/Watch", "")->Finish(), "room:"));
  EXPECT_TRUE(FailsWith(Open("/mien.v1.MienService/Send", "\xff")->Finish(),
                        "mien.v1.SendRequest"));
  EXPECT_TRUE(FailsWith(
      Open("/mien.v1.MienService/Send", std::string(5 << 20, 'x'))->Finish(),
      "too large"));
  EXPECT_TRUE(FailsWith(
      OpenGrpc(node_->grpc_address(), "/mien.v1.MienService/Send")->Finish(),
      "no request"));
}

TEST_F(GrpcTest, WatchStreamsFramesAndHeartbeatsOnTheRealClock) {
  ASSERT_TRUE(IsOk(Send(std::string("room: 'r'") + kPairJoins)));
  const auto wire =
      Open("/mien.v1.MienService/Watch",
           Parse<v1::WatchRequest>("room: 'r'").SerializeAsString());
  v1::WatchResponse watched;
  while (!watched.has_heartbeat() || watched.frames_size() < 5) {
    ASSERT_TRUE(watched.MergeFromString(wire->Read().value()));
  }
  EXPECT_EQ(watched.rigs_size(), 1);
  v1::ConnectResponse same;
  ASSERT_TRUE(same.ParseFromString(watched.SerializeAsString()));
  EXPECT_EQ(same.replies_size(), 0);
  ExpectDecodable(same);
}

TEST_F(GrpcTest, AHalfClosedStreamEndsOnceItsRequestsHaveTakenEffect) {
  const auto wire = Open(
      "/mien.v1.MienService/Connect",
      RequestBytes(SendTo(
          "r", "inputs { join { id: 'a' rig { avatar: 'builtin/0' } } }")));
  EXPECT_TRUE(IsOk(wire->Finish()));
  EXPECT_TRUE(IsOk(Send("room: 'r' inputs { leave { id: 'a' } }")));
}

TEST_F(GrpcTest, CallsThatAreCancelledAtOnceLeaveNothingBehind) {
  for (int i = 0; i < 50; ++i) {
    Open("/mien.v1.MienService/Connect", RequestBytes(SubscribeTo("r")));
  }
  TestClient client(*node_, Transport::kGrpc);
  client.Ask(SubscribeTo("r"));
  EXPECT_TRUE(Eventually([&] {
    return client.Ask("list_rooms {}").rooms().rooms(0).subscribers() == 1;
  }));
}

// A message with one string field.
std::string Field(int number, const std::string& text) {
  return std::string{static_cast<char>(number << 3 | 2),
                     static_cast<char>(text.size())} +
         text;
}

TEST_F(GrpcTest, HealthSaysServing) {
  const std::string serving = "\x08\x01";
  for (const char* service : {"", "mien.v1.MienService"}) {
    EXPECT_EQ(Open("/grpc.health.v1.Health/Check", Field(1, service))->Read(),
              serving);
  }
}

TEST_F(GrpcTest, HealthKnowsNoOtherServiceAndAWatchEndsWithTheServer) {
  EXPECT_TRUE(absl::IsNotFound(
      Open("/grpc.health.v1.Health/Check", Field(1, "other"))->Finish()));
  const auto watch = Open("/grpc.health.v1.Health/Watch", "");
  EXPECT_EQ(watch->Read(), "\x08\x01");
  node_ = nullptr;
  EXPECT_TRUE(absl::IsUnavailable(watch->Finish()));
}

TEST_F(GrpcTest, ReflectionDescribesTheServices) {
  constexpr int kFileContainingSymbol = 4;
  constexpr int kListServices = 7;
  const auto ask = [&](int field, const std::string& text) {
    return Open(
               "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
               Field(field, text))
        ->Read()
        .value();
  };
  EXPECT_THAT(ask(kListServices, "*"), HasSubstr("mien.v1.MienService"));
  EXPECT_THAT(ask(kFileContainingSymbol, "mien.v1.MienService"),
              HasSubstr("ConnectRequest"));
  EXPECT_THAT(ask(kFileContainingSymbol, "grpc.health.v1.Health"),
              HasSubstr("HealthCheckRequest"));
}

TEST_F(GrpcTest, EveryMethodOfTheContractIsServed) {
  const auto* service = v1::SendRequest::descriptor()->file()->service(0);
  for (int i = 0; i < service->method_count(); ++i) {
    const std::string path =
        "/" + service->full_name() + "/" + service->method(i)->name();
    EXPECT_FALSE(absl::IsUnimplemented(Open(path, "")->Finish())) << path;
  }
}

TEST_F(GrpcTest, ASecondServerCannotTakeEitherPort) {
  EXPECT_TRUE(FailsWith(Node::Start({.grpc_address = node_->grpc_address()}),
                        "cannot listen for gRPC on " + node_->grpc_address()));
  EXPECT_TRUE(FailsWith(Node::Start({.http_address = node_->http_address()}),
                        "cannot listen for HTTP on " + node_->http_address()));
  for (const char* address : {"8080", "localhost", "127.0.0.1:65536", ":1"}) {
    EXPECT_TRUE(
        FailsWith(Node::Start({.grpc_address = address}), "is not HOST:PORT"));
  }
}

}  // namespace
}  // namespace mien
