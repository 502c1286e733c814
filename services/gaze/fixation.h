#ifndef MIEN_SERVICES_GAZE_FIXATION_H_
#define MIEN_SERVICES_GAZE_FIXATION_H_

#include "services/context/random.h"
#include "services/gaze/gaze_intent.h"

namespace mien {
namespace v1 {
class GazeEyes;
}  // namespace v1

// The small movements of eyes that hold a target: a scan over a face,
// microsaccades, and drift.
class Fixation {
 public:
  explicit Fixation(uint64_t seed);

  // Starts over on a new target, in its middle.
  void Reset(const v1::GazeEyes& eyes);
  // Returns whether `offset` jumped.
  bool Update(const GazeIntent& intent, float metres, const v1::GazeEyes& eyes,
              float dt);

  Angles offset() const { return scan_ + micro_; }
  Angles drift() const { return drift_.value; }
  bool on_mouth() const { return scan_.y != 0; }

 private:
  void Scan(const GazeIntent& intent, float metres, const v1::GazeEyes& eyes);
  Angles InDisc(float radius);

  Random random_;
  Angles scan_{0};
  Angles micro_{0};
  Angles drift_goal_{0};
  Spring<Angles> drift_;
  float scan_in_s_ = 0;
  float micro_in_s_ = 0;
  float drift_in_s_ = 0;
};

}  // namespace mien

#endif  // MIEN_SERVICES_GAZE_FIXATION_H_
