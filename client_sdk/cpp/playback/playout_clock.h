#ifndef MIEN_CLIENT_SDK_CPP_PLAYBACK_PLAYOUT_CLOCK_H_
#define MIEN_CLIENT_SDK_CPP_PLAYBACK_PLAYOUT_CLOCK_H_

#include <array>
#include <limits>

namespace mien {

// Maps the caller's time to the room time to show, so that the frame after that
// moment has just arrived. All times are in seconds.
class PlayoutClock {
 public:
  // `interval_s` is the room time since the frame before.
  void AddFrame(double room_time_s, double interval_s, double arrival_s);

  // Minus infinity before the first frame.
  double RoomTime(double time_s) const { return time_s - Offset(time_s); }
  // The reverse, once any change of delay has run its course.
  double LocalTime(double room_time_s) const { return room_time_s + target_s_; }

 private:
  static constexpr double kNever = std::numeric_limits<double>::infinity();

  // The frames that arrived in one slice of time. A transit is arrival time
  // less room time.
  struct Slice {
    double start_s = -kNever;
    double least_transit_s = kNever;
    double most_transit_s = -kNever;
    double least_interval_s = kNever;
  };

  double Offset(double time_s) const;

  // The newest first.
  std::array<Slice, 4> slices_;
  // From `since_s_` on, the offset glides from `offset_s_` to `target_s_`.
  double since_s_ = 0;
  double offset_s_ = kNever;
  double target_s_ = kNever;
};

}  // namespace mien

#endif  // MIEN_CLIENT_SDK_CPP_PLAYBACK_PLAYOUT_CLOCK_H_
