#ifndef MIEN_TESTS_SERVER_NODE_STREAM_FIXTURE_H_
#define MIEN_TESTS_SERVER_NODE_STREAM_FIXTURE_H_

#include <memory>

#include "gtest/gtest.h"
#include "tests/server/support/messages.h"
#include "tests/server/support/stepped_clock.h"
#include "tests/server/support/test_client.h"
#include "tests/support/matchers.h"

namespace mien {

// A server on a stepped clock, and a client of it on each transport in turn.
class StreamTest : public testing::TestWithParam<Transport> {
 protected:
  StreamTest() { options_.rooms = {.workers = 2, .clock = clock_.reader()}; }

  // The first call starts the server, with `options_`.
  TestClient Connect(const std::string& token = "") {
    if (!node_) node_ = StartNode(options_);
    return {*node_, GetParam(), token};
  }

  // Ticks every room once, and waits for the frames that `client` is due.
  void Step(TestClient& client, int rooms = 1) {
    const int total = client.received().frames_size() + rooms;
    clock_.Step();
    // A request to every worker makes each look at the clock.
    client.Ask("list_rooms {}");
    ASSERT_TRUE(client.ReadFrames(total));
  }

  SteppedClock clock_;
  NodeOptions options_;
  std::unique_ptr<Node> node_;
};

}  // namespace mien

#endif  // MIEN_TESTS_SERVER_NODE_STREAM_FIXTURE_H_
