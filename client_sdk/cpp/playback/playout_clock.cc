#include "client_sdk/cpp/playback/playout_clock.h"

#include <algorithm>
#include <cmath>

namespace mien {
namespace {

constexpr double kSliceS = 0.5;
constexpr double kMarginS = 0.005;
// A frame later than this is a stall, which no buffer should hide.
constexpr double kMaxJitterS = 0.2;
// Motion plays this much faster or slower while the delay changes.
constexpr double kGlideRate = 0.1;
constexpr double kJumpS = 0.3;

}  // namespace

void PlayoutClock::AddFrame(double room_time_s, double interval_s,
                            double arrival_s) {
  if (arrival_s - slices_[0].start_s >= kSliceS) {
    std::shift_right(slices_.begin(), slices_.end(), 1);
    slices_[0] = {.start_s = arrival_s};
  }
  const double transit_s = arrival_s - room_time_s;
  Slice recent = {arrival_s, transit_s, transit_s, interval_s};
  const auto widen = [](Slice& slice, const Slice& by) {
    slice.least_transit_s = std::min(slice.least_transit_s, by.least_transit_s);
    slice.most_transit_s = std::max(slice.most_transit_s, by.most_transit_s);
    slice.least_interval_s =
        std::min(slice.least_interval_s, by.least_interval_s);
  };
  widen(slices_[0], recent);
  for (const Slice& slice : slices_) widen(recent, slice);

  const double target_s =
      std::min(recent.most_transit_s, recent.least_transit_s + kMaxJitterS) +
      recent.least_interval_s + kMarginS;
  offset_s_ = offset_s_ == kNever ? target_s : Offset(arrival_s);
  if (std::abs(target_s - offset_s_) > kJumpS) offset_s_ = target_s;
  target_s_ = target_s;
  since_s_ = arrival_s;
}

double PlayoutClock::Offset(double time_s) const {
  const double reach_s = kGlideRate * std::max(time_s - since_s_, 0.0);
  return std::clamp(target_s_, offset_s_ - reach_s, offset_s_ + reach_s);
}

}  // namespace mien
