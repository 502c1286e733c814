#ifndef MIEN_SERVICES_BODY_CLIP_PLAYER_H_
#define MIEN_SERVICES_BODY_CLIP_PLAYER_H_

#include <span>

#include "services/body/motion_set.h"
#include "services/context/random.h"

namespace mien {

// Plays one motion after another, and cross-fades between them.
class ClipPlayer {
 public:
  // Only when `ready()`, so that no fade is cut short.
  void Play(const Motion& motion, float fade_s, float start_s = 0);
  // Plays a draw from `pool` other than the present one, from a random place.
  void PlayAnother(std::span<const Motion> pool, const EmotionReading& emotion,
                   float fade_s, Random& random);
  void Clear() { *this = {}; }
  void Step(float dt);
  void Sample(Pose& pose) const;

  bool ready() const { return fade_ >= 1; }
  const Motion* motion() const { return now_.motion; }
  // Since the present motion began.
  float seconds() const { return played_s_; }
  // How much of what shows is from motions with that property.
  float Share(bool Motion::* property) const;

 private:
  struct Playing {
    const Motion* motion = nullptr;
    float at_s = 0;
  };

  Playing now_;
  Playing before_;
  float played_s_ = 0;
  float fade_ = 1;
  float fade_s_ = 1;
};

}  // namespace mien

#endif  // MIEN_SERVICES_BODY_CLIP_PLAYER_H_
