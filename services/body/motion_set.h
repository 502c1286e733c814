#ifndef MIEN_SERVICES_BODY_MOTION_SET_H_
#define MIEN_SERVICES_BODY_MOTION_SET_H_

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "glm/vec2.hpp"
#include "services/context/readings.h"
#include "services/pose/blending.h"

namespace mien {

// Where a flat foot is: its ankle over the ground as (x, z), and its yaw.
struct Foothold {
  glm::vec2 at{0};
  float yaw_deg = 0;
};

// How a standard adult walks or jogs.
struct Cadence {
  // Of two steps.
  float cycles_per_s = 1;
  // The part of a cycle for which a foot is on the ground.
  float contact = 0.6f;
  // How high a foot is lifted, in metres.
  float lift = 0.05f;
};

// A clip that is ready to play, with what was found in it. Lengths are a
// standard adult's.
struct Motion {
  Clip clip;
  bool loops = false;

  // In a pool.
  float weight = 1;
  std::optional<Emotion> emotion;
  bool full_body = false;

  // Left, then right.
  std::array<Foothold, 2> stance;
  bool feet_still = false;

  // A walk or jog is one cycle, and the left foot leaves the ground at the part
  // `lift_off` of it.
  Cadence cadence;
  float speed = 0;
  float lift_off = 0;
};

struct ClipAction {
  std::string name;
  // The name and the aliases, each Squashed.
  std::vector<std::string> keys;
  std::optional<Motion> intro;
  Motion main;
  std::optional<Motion> outro;
  BoneMask mask;
  bool hold = false;
  bool interruptible = true;
};

struct Pool {
  // With none, the built-in ones play, unless the pool is off.
  std::vector<Motion> motions;
  bool off = false;
};

// Content, shared by every character that plays it. An empty one is all built
// in.
struct MotionSet {
  Pool idle;
  Pool talk;
  Pool listen;
  Pool think;
  std::optional<Motion> walk;
  std::optional<Motion> jog;
  std::vector<ClipAction> actions;
};

}  // namespace mien

#endif  // MIEN_SERVICES_BODY_MOTION_SET_H_
