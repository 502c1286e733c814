#ifndef MIEN_SERVER_ROOMS_TICK_OUTPUT_H_
#define MIEN_SERVER_ROOMS_TICK_OUTPUT_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "server/common/clock.h"
#include "server/common/piece.h"

namespace mien {

class Room;

struct RigPiece {
  std::string id;
  Piece piece;
};
using RigPieces = std::shared_ptr<const std::vector<RigPiece>>;

// What a room's last tick has for its subscribers. A part is serialised when it
// is first asked for, so those who make the same choices share the same bytes.
class TickOutput {
 public:
  TickOutput(const Room& room, uint32_t handle)
      : room_(room), handle_(handle) {}

  // Moves on to the tick that the room has just run.
  void Reset(uint64_t server_time_ms, Duration now);

  // When the tick ran, on the server's clock.
  Duration now() const { return now_; }
  bool roster_changed() const;

  // A `sync` frame carries the roster, and needs no frame before it.
  const Piece& Frame(bool self_contained, bool sync);
  // The newest that fit in about `max_bytes`, which all callers agree on. These
  // three are null on a tick that has none.
  const Piece& Events(size_t max_bytes);
  const Piece& Diagnostics();
  const Piece& Audio();
  // Those that the roster uses.
  const RigPieces& Rigs();

 private:
  const Room& room_;
  const uint32_t handle_;
  uint64_t server_time_ms_ = 0;
  Duration now_{};
  std::array<std::array<Piece, 2>, 2> frames_;
  Piece events_;
  Piece diagnostics_;
  Piece audio_;
  // Kept between ticks, as rigs are large and seldom change.
  RigPieces rigs_;
  bool rigs_current_ = false;
};

// One who is sent a room's ticks. The room's worker thread makes these calls.
class Subscriber {
 public:
  virtual ~Subscriber() = default;

  // Takes the parts that it wants, without waiting. Returns whether to Flush.
  virtual bool Deliver(TickOutput& output) = 0;
  // Called once all rooms that were due have ticked, so that they share a
  // write.
  virtual void Flush() = 0;
};

}  // namespace mien

#endif  // MIEN_SERVER_ROOMS_TICK_OUTPUT_H_
