#include <algorithm>

#include "tests/client_sdk/engine/watched_room.h"

namespace mien {
namespace {

// When a value that ends higher has come a twentieth of the way, until it has a
// twentieth to go. The samples are a millisecond apart.
int RiseMs(const std::vector<float>& values) {
  const auto reaches = [&](float share) {
    return std::ranges::find_if(values, [&](float value) {
      return value >= std::lerp(values.front(), values.back(), share);
    });
  };
  return static_cast<int>(reaches(0.95F) - reaches(0.05F));
}

TEST(QuickMotion, ASaccadeAtTenHertzIsNoDrift) {
  WatchedRoom room(10);
  room.Tune("a", R"({"gaze": {"eyes": {"latency_s": 0.11}}})");
  room.GazeAt({0, 1.6, 2});
  room.At(2.01);
  room.GazeAt({0.2, 1.6, 2});
  std::vector<float> bone, shape, value, look;
  float saccade_s = 0;
  for (int ms = 2100; ms < 2400; ++ms) {
    const CharacterSample& a = room.At(ms / 1000.0);
    bone.push_back(a.frame.pose.rotations.y[kLeftEye]);
    shape.push_back(a.frame.face[kEyeLookOutLeft] -
                    a.frame.face[kEyeLookInLeft]);
    value.push_back(*a.Parameter("gazeX"));
    look.push_back(*a.Parameter("lookX"));
    const float now_s = *a.Parameter("saccade");
    if (saccade_s == 0) saccade_s = now_s;
    EXPECT_TRUE(now_s == 0 || now_s == saccade_s) << now_s;
  }
  EXPECT_NEAR(saccade_s, 0.045, 0.01);
  EXPECT_NEAR(look.back() - look.front(), 20, 3);
  for (const auto& values : {bone, shape, value, look})
    EXPECT_NEAR(RiseMs(values), 900 * saccade_s, 8);
}

TEST(QuickMotion, TheStateIsAStep) {
  WatchedRoom room(10);
  const float before = *room.At(1).Parameter("state");
  room.SetState("a", "THINKING");
  float state = 0;
  for (int ms = 1000; ms < 2000; ms += 7) {
    state = *room.At(ms / 1000.0).Parameter("state");
    EXPECT_TRUE(state == before || state == int{v1::DIALOGUE_STATE_THINKING})
        << state;
  }
  EXPECT_NE(state, before);
  EXPECT_FALSE(room.At(2).Parameter("speed"));
}

TEST(QuickMotion, EveryBlinkIsSeenShutAtThirtyHertzAndAnyPhase) {
  constexpr int kPhases = 8;
  for (const int tick_rate_hz : {10, 20, 30, 60, 120}) {
    WatchedRoom room(tick_rate_hz);
    room.Tune("a", R"({"gaze": {"blinks": {"resting_per_minute": 60}}})");
    std::array<float, kPhases> peaks{};
    int blinks = 0;
    for (int step = 0; step < 30 * kPhases * 12; ++step) {
      const float closure =
          room.At(step / (30.0 * kPhases)).frame.face[kEyeBlinkRight];
      peaks[step % kPhases] = std::max(peaks[step % kPhases], closure);
      if (closure > 0.3 || std::ranges::max(peaks) < 0.9) continue;
      EXPECT_GE(std::ranges::min(peaks), 0.9) << tick_rate_hz << " Hz";
      peaks = {};
      ++blinks;
    }
    EXPECT_GE(blinks, 3) << tick_rate_hz << " Hz";
  }
}

}  // namespace
}  // namespace mien
