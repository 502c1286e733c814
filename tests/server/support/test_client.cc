#include "tests/server/support/test_client.h"

#include "spdlog/spdlog.h"
#include "tests/server/support/messages.h"
#include "tests/support/matchers.h"

namespace mien {

std::unique_ptr<Node> StartNode(const NodeOptions& options) {
  spdlog::set_level(spdlog::level::warn);
  auto node = Node::Start(options);
  EXPECT_TRUE(IsOk(node));
  return std::move(node).value();
}

TestClient::TestClient(const Node& node, Transport transport,
                       const std::string& token)
    : wire_(transport == Transport::kGrpc
                ? OpenGrpc(node.grpc_address(), "/mien.v1.MienService/Connect",
                           token)
                : OpenWebSocket(node.http_address(), token)) {}

bool TestClient::ReadUntil(const std::function<bool()>& condition) {
  // Heartbeats would keep a hopeless wait going.
  const Duration deadline = SteadyNow() + std::chrono::seconds(60);
  while (!condition()) {
    const std::optional<std::string> bytes = wire_->Read();
    if (!bytes || SteadyNow() > deadline) return false;
    ++messages_read_;
    EXPECT_TRUE(received_.MergeFromString(*bytes));
  }
  return true;
}

v1::Reply TestClient::Ask(const std::string& request) {
  const uint32_t id = ++last_id_;
  return AskRaw(
      RequestBytes("request_id: " + std::to_string(id) + " " + request), id);
}

absl::Status TestClient::Do(const std::string& request) {
  return Outcome(Ask(request));
}

v1::Reply TestClient::AskRaw(const std::string& bytes, uint32_t request_id) {
  const auto& replies = received_.replies();
  const int before = replies.size();
  wire_->Write(bytes);
  if (ReadUntil([&] {
        return replies.size() > before &&
               replies.rbegin()->request_id() == request_id;
      })) {
    return *replies.rbegin();
  }
  ADD_FAILURE() << "no reply to request " << request_id;
  return Parse<v1::Reply>("error { code: 14 message: 'no reply' }");
}

absl::Status Outcome(const v1::Reply& reply) {
  return {static_cast<absl::StatusCode>(reply.error().code()),
          reply.error().message()};
}

}  // namespace mien
