#ifndef MIEN_SERVICES_CONTEXT_AIM_H_
#define MIEN_SERVICES_CONTEXT_AIM_H_

#include <cstdint>
#include <optional>

#include "services/context/scene.h"

namespace mien {

// What a look or a gesture aims at: a participant, or a point in room space.
struct Aim {
  static Aim At(const glm::vec3& point) { return {.point = point}; }
  static Aim At(Slot slot, const Scene& scene) {
    return {slot, scene.participants[slot].serial};
  }

  // Where it is now. Nothing once the participant has left.
  std::optional<glm::vec3> Locate(const Scene& scene) const {
    if (slot == kNobody) return point;
    const Participant& participant = scene.participants[slot];
    if (participant.serial != serial) return std::nullopt;
    return point ? participant.position + participant.rotation * *point
                 : participant.anchor;
  }

  bool operator==(const Aim&) const = default;

  Slot slot = kNobody;
  uint32_t serial = 0;
  // With a participant, in its own space and in place of its anchor.
  std::optional<glm::vec3> point;
};

}  // namespace mien

#endif  // MIEN_SERVICES_CONTEXT_AIM_H_
