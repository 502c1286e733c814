#include "tests/server/support/messages.h"

#include <string_view>
#include <vector>

#include "proto/codec/frame_decoder.h"
#include "tests/support/matchers.h"

namespace mien {

const char kPairJoins[] = R"(
  inputs { join { id: "a" } }
  inputs { join { id: "b" placement { position { z: 2 } rotation { y: 1 } } } })";

std::string SendTo(const std::string& room, const std::string& inputs) {
  return "send { room: '" + room + "' " + inputs + " }";
}

std::string SubscribeTo(const std::string& room, const std::string& options) {
  return "subscribe { room: '" + room + "' " + options + " }";
}

std::string RequestBytes(const std::string& text) {
  return Parse<v1::ConnectRequest>(text).SerializeAsString();
}

void ExpectDecodable(const v1::ConnectResponse& stream) {
  std::vector<CharacterDecoder> decoders;
  uint64_t next_tick = 0;
  for (const v1::Frame& frame : stream.frames()) {
    if (frame.tick() != next_tick) {
      ASSERT_TRUE(frame.has_roster()) << "tick " << frame.tick();
      decoders.assign(frame.roster().participants_size(), {});
    }
    next_tick = frame.tick() + 1;
    std::string_view poses = frame.poses();
    for (CharacterDecoder& decoder : decoders) {
      CharacterFrame character;
      ASSERT_TRUE(IsOk(decoder.Decode(poses, character)))
          << "tick " << frame.tick();
    }
    EXPECT_TRUE(poses.empty());
  }
}

}  // namespace mien
