#ifndef MIEN_TESTS_SERVER_SUPPORT_TEST_CLIENT_H_
#define MIEN_TESTS_SERVER_SUPPORT_TEST_CLIENT_H_

#include <functional>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "mien/v1/service.pb.h"
#include "server/node/node.h"
#include "tests/server/support/wire.h"

namespace mien {

enum class Transport { kGrpc, kWebSocket };

// Fails the test if it cannot.
std::unique_ptr<Node> StartNode(const NodeOptions& options);

// One Connect stream, with all that it has read.
class TestClient {
 public:
  // A `token` goes in a header.
  TestClient(const Node& node, Transport transport,
             const std::string& token = "");
  explicit TestClient(std::unique_ptr<Wire> wire) : wire_(std::move(wire)) {}

  Wire& wire() { return *wire_; }
  // Every response so far, merged.
  v1::ConnectResponse& received() { return received_; }
  int messages_read() const { return messages_read_; }

  // Reads until `condition` holds. False if the stream ends first.
  bool ReadUntil(const std::function<bool()>& condition);
  bool ReadFrames(int total) {
    return ReadUntil([&] { return received_.frames_size() >= total; });
  }

  // Sends a request, in text format, and returns its reply.
  v1::Reply Ask(const std::string& request);
  // The same, for only the outcome.
  absl::Status Do(const std::string& request);
  // For bytes that carry `request_id`.
  v1::Reply AskRaw(const std::string& bytes, uint32_t request_id);

 private:
  std::unique_ptr<Wire> wire_;
  v1::ConnectResponse received_;
  int messages_read_ = 0;
  uint32_t last_id_ = 1000;
};

absl::Status Outcome(const v1::Reply& reply);

}  // namespace mien

#endif  // MIEN_TESTS_SERVER_SUPPORT_TEST_CLIENT_H_
