#ifndef MIEN_SERVICES_GAZE_AVERSIONS_H_
#define MIEN_SERVICES_GAZE_AVERSIONS_H_

#include "services/context/character_context.h"
#include "services/context/random.h"
#include "services/gaze/angles.h"

namespace mien {
namespace v1 {
class GazeRow;
}  // namespace v1

// Decides when a character looks away from a partner, and where to.
class Aversions {
 public:
  explicit Aversions(const CharacterContext& context);

  // `away_share` is the part of the time to spend averted. At 0 the eyes
  // return.
  void Update(const v1::GazeRow& row, float away_share);
  // A new target gets a proper look first.
  void Retarget();
  // Lowers the eyes for a moment, on arriving somewhere.
  void Dip();

  const Angles& offset() const { return offset_; }
  // A string literal, empty when the eyes are on the target.
  const char* cause() const { return cause_; }

 private:
  void Begin(const char* cause, float mean_s, float spread, bool thinking);
  void End();
  void TakeTurnCues(float away_share);

  const CharacterContext& context_;
  Random random_;
  Angles offset_{0};
  const char* cause_ = "";
  double until_ = 0;
  bool dipping_ = false;
  // Runs down by 1 in a mean spell of eye contact.
  float patience_;
  DialogueState state_ = DialogueState::kIdle;
  // A turn's opening aversion waits this long for its listener to be chosen.
  double opening_until_ = -1;
};

}  // namespace mien

#endif  // MIEN_SERVICES_GAZE_AVERSIONS_H_
