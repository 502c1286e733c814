#include "server/rooms/tick_output.h"

#include <algorithm>

#include "mien/v1/service.pb.h"
#include "services/rig/rig.h"
#include "services/room/room.h"

namespace mien {
namespace {

constexpr int kDiagnosticsHz = 10;

Piece FindOrSerialize(const Rig& rig, const RigPieces& known) {
  if (known) {
    const auto found =
        std::ranges::find(*known, rig.message.id(), &RigPiece::id);
    if (found != known->end()) return found->piece;
  }
  v1::ConnectResponse response;
  *response.add_rigs() = rig.message;
  return ToPiece(response);
}

}  // namespace

void TickOutput::Reset(uint64_t server_time_ms, Duration now) {
  server_time_ms_ = server_time_ms;
  now_ = now;
  frames_ = {};
  events_ = nullptr;
  diagnostics_ = nullptr;
  audio_ = nullptr;
  if (roster_changed()) rigs_current_ = false;
}

bool TickOutput::roster_changed() const { return room_.roster_changed(); }

const Piece& TickOutput::Frame(bool self_contained, bool sync) {
  Piece& piece = frames_[self_contained][sync];
  if (piece) return piece;
  v1::ConnectResponse response;
  v1::Frame& frame = *response.add_frames();
  frame.set_room_handle(handle_);
  frame.set_tick(room_.tick());
  frame.set_server_time_ms(server_time_ms_);
  frame.set_poses(self_contained ? room_.SelfContainedPoses()
                  : sync         ? room_.SyncPoses()
                                 : std::string(room_.poses()));
  if (sync || roster_changed()) room_.WriteRoster(*frame.mutable_roster());
  return piece = ToPiece(response);
}

const Piece& TickOutput::Events(size_t max_bytes) {
  if (events_ || !room_.has_events()) return events_;
  v1::ConnectResponse response;
  v1::Events& events = *response.add_events();
  room_.WriteEvents(events);
  events.set_room_handle(handle_);
  int first = events.events_size();
  for (size_t bytes = 0; first > 0 && bytes < max_bytes;) {
    bytes += events.events(--first).ByteSizeLong();
  }
  events.mutable_events()->DeleteSubrange(0, first);
  return events_ = ToPiece(response);
}

const Piece& TickOutput::Diagnostics() {
  const int ticks_apart = std::max(1, room_.tick_rate_hz() / kDiagnosticsHz);
  if (diagnostics_ || room_.tick() % ticks_apart != 0) return diagnostics_;
  v1::ConnectResponse response;
  v1::Diagnostics& diagnostics = *response.add_diagnostics();
  room_.WriteDiagnostics(diagnostics);
  diagnostics.set_room_handle(handle_);
  return diagnostics_ = ToPiece(response);
}

const Piece& TickOutput::Audio() {
  if (audio_) return audio_;
  v1::ConnectResponse response;
  for (v1::SpeechAudio& audio : room_.Audio()) {
    audio.set_room_handle(handle_);
    *response.add_audio() = std::move(audio);
  }
  if (!response.audio().empty()) audio_ = ToPiece(response);
  return audio_;
}

const RigPieces& TickOutput::Rigs() {
  if (rigs_current_) return rigs_;
  auto rigs = std::make_shared<std::vector<RigPiece>>();
  for (const auto& rig : room_.Rigs()) {
    rigs->push_back({rig->message.id(), FindOrSerialize(*rig, rigs_)});
  }
  rigs_current_ = true;
  return rigs_ = std::move(rigs);
}

}  // namespace mien
