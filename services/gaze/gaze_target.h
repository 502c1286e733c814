#ifndef MIEN_SERVICES_GAZE_GAZE_TARGET_H_
#define MIEN_SERVICES_GAZE_GAZE_TARGET_H_

#include <optional>

#include "mien/v1/gaze.pb.h"
#include "services/context/aim.h"

namespace mien {

// What targeting hands to the policy.
struct GazeTarget {
  bool SameAs(const GazeTarget& other) const {
    return kind == other.kind && aim == other.aim;
  }

  v1::GazeTargetKind kind = v1::GAZE_TARGET_KIND_UNSPECIFIED;
  Aim aim;
  // A string literal.
  const char* cause = "";
  // Whether it is brief, so that it brings no aversion and no body turn.
  bool glance = false;
  // In place of the state's.
  std::optional<float> engagement;
  std::optional<bool> body_turn;
};

inline v1::GazeTargetKind TargetKind(Kind kind) {
  if (kind == Kind::kPlayer) return v1::GAZE_TARGET_KIND_PLAYER;
  return kind == Kind::kObject ? v1::GAZE_TARGET_KIND_OBJECT
                               : v1::GAZE_TARGET_KIND_CHARACTER;
}

}  // namespace mien

#endif  // MIEN_SERVICES_GAZE_GAZE_TARGET_H_
