#ifndef MIEN_TESTS_CLIENT_SDK_CPP_MADE_ROOM_H_
#define MIEN_TESTS_CLIENT_SDK_CPP_MADE_ROOM_H_

#include <map>
#include <string>

#include "mien/v1/service.pb.h"
#include "proto/codec/frame_encoder.h"

namespace mien {

// Makes the responses that a server sends for the room "r".
struct MadeRoom {
  v1::ConnectResponse Next(double time_s, bool with_roster = false) {
    v1::ConnectResponse response;
    v1::Frame& frame = *response.add_frames();
    frame.set_room_handle(handle);
    frame.set_tick(++tick);
    frame.set_server_time_ms(std::llround(time_s * 1000));
    for (const auto& [id, character] : characters) {
      encoders[id].Encode(character, *frame.mutable_poses());
    }
    if (tick > 1 && !with_roster) return response;
    v1::Roster& roster = *frame.mutable_roster();
    roster.set_room("r");
    roster.set_tick_rate_hz(30);
    roster.add_participants()->set_id("player");
    roster.mutable_participants(0)->set_kind(v1::PARTICIPANT_KIND_PLAYER);
    for (const auto& [id, character] : characters) {
      v1::Participant& participant = *roster.add_participants();
      participant.set_id(id);
      participant.set_kind(v1::PARTICIPANT_KIND_CHARACTER);
      participant.set_rig("rig");
    }
    return response;
  }

  uint32_t handle = 1;
  uint64_t tick = 0;
  std::map<std::string, CharacterFrame> characters = {{"b", {}}};
  std::map<std::string, CharacterEncoder> encoders;
};

}  // namespace mien

#endif  // MIEN_TESTS_CLIENT_SDK_CPP_MADE_ROOM_H_
