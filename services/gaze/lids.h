#ifndef MIEN_SERVICES_GAZE_LIDS_H_
#define MIEN_SERVICES_GAZE_LIDS_H_

#include "services/context/character_context.h"
#include "services/context/random.h"
#include "services/gaze/gaze_intent.h"

namespace mien {
namespace v1 {
class GazeBlinks;
}  // namespace v1

// Blinks, and lids that follow the eyes.
class Lids {
 public:
  explicit Lids(uint64_t seed);

  // `saccade_deg` is the size of one that has just begun. `eye_pitch` runs from
  // -1, right down, to 1.
  void Solve(const GazeIntent& intent, float saccade_deg, float eye_pitch,
             const v1::GazeBlinks& blinks, float dt, FaceLayers& face);

 private:
  bool WantsBlink(const GazeIntent& intent, float saccade_deg,
                  const v1::GazeBlinks& blinks, float dt);
  float DrawUrge();

  Random random_;
  // Runs down by 1 in a mean interval; at 0 there is a blink.
  float urge_;
  uint32_t requests_ = 0;
  float since_start_s_ = 10;
};

}  // namespace mien

#endif  // MIEN_SERVICES_GAZE_LIDS_H_
