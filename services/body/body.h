#ifndef MIEN_SERVICES_BODY_BODY_H_
#define MIEN_SERVICES_BODY_BODY_H_

#include <span>

#include "services/context/parameters.h"

namespace mien {

// A relaxed, breathing stance, whose hands come up a little to talk.
class Body {
 public:
  explicit Body(CharacterContext& context);
  static std::span<const Parameter> Parameters();

  // Expression: starts the pose.
  void PlayClips();
  // Expression: adds breathing.
  void AddBodyLanguage();

 private:
  CharacterContext& context_;
  // Both from 0 to 1.
  float clip_phase_;
  float breath_phase_;
  // Each character's own, so that no two move in unison.
  float tempo_;
  float talk_ = 0;
  glm::vec3 last_position_;
};

}  // namespace mien

#endif  // MIEN_SERVICES_BODY_BODY_H_
