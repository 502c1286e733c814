#include "tests/server/support/messages.h"

#include <string_view>
#include <vector>

#include "proto/codec/frame_decoder.h"
#include "tests/support/matchers.h"

namespace mien {

const char kPairJoins[] = R"(
  inputs { join { id: "a" } }
  inputs { join { id: "b" placement { position { z: 2 } rotation { y: 1 } } } })";

std::string CrowdJoins() {
  std::string inputs;
  for (int i = 0; i < 100; ++i) {
    inputs += "inputs { join { id: '" + std::to_string(i) + "' } }";
  }
  return inputs;
}

std::string SendTo(const std::string& room, const std::string& inputs) {
  return "send { room: '" + room + "' " + inputs + " }";
}

std::string SubscribeTo(const std::string& room, const std::string& options) {
  return "subscribe { room: '" + room + "' " + options + " }";
}

std::string RequestBytes(const std::string& text) {
  return Parse<v1::ConnectRequest>(text).SerializeAsString();
}

DecodedRoom ExpectDecodable(const v1::ConnectResponse& stream) {
  DecodedRoom decoded;
  std::map<std::string, CharacterDecoder> decoders;
  v1::Roster roster;
  uint64_t next_tick = 0;
  for (const v1::Frame& frame : stream.frames()) {
    if (frame.has_roster()) roster = frame.roster();
    EXPECT_TRUE(frame.has_roster() || frame.tick() == next_tick)
        << "tick " << frame.tick();
    if (frame.tick() > next_tick) decoders.clear();
    next_tick = frame.tick() + roster.frame_step();
    std::string_view poses = frame.poses();
    for (const v1::Participant& participant : roster.participants()) {
      if (participant.kind() != v1::PARTICIPANT_KIND_CHARACTER) continue;
      EXPECT_TRUE(IsOk(decoders[participant.id()].Decode(
          poses, decoded[frame.tick()][participant.id()])))
          << "tick " << frame.tick();
    }
    EXPECT_TRUE(poses.empty());
  }
  return decoded;
}

}  // namespace mien
