#ifndef MIEN_SERVICES_BODY_TALK_H_
#define MIEN_SERVICES_BODY_TALK_H_

#include "services/body/clip_player.h"
#include "services/body/gesturer.h"
#include "services/body/layers.h"

namespace mien {

// The talk, moving talk and talk beat layers: which pool plays in each dialogue
// state, and how it is released.
class Talk {
 public:
  explicit Talk(Situation& situation);

  // `taken` says which arms other layers have.
  void Step(const std::array<bool, 2>& taken, Wishes& wishes);
  void Play(const Grants& grants) const;

  const Gesturer& gesturer() const { return gesturer_; }
  // Of what shows, or empty.
  const char* name() const;

 private:
  // A pool of a set's clips.
  struct Clips {
    void Step(bool on, float fade_s, float dt, float speed);
    Shares shares(float scale) const;

    ClipPlayer player;
    Fade fade;
  };

  void Speak(const std::array<bool, 2>& taken);
  void Rest();
  void TakePose(const Pool& pool, std::span<const HeldPose> poses);

  Situation& situation_;
  Random random_;

  Gesturer gesturer_;
  Clips talk_clips_;
  // Since the release began. It is negative during speech.
  float released_s_ = 1e3f;
  bool interrupted_ = false;
  Spring<float> speed_;
  Spring<float> loudness_;
  Fade moving_;
  Spring<float> moving_weight_;

  // Listening and thinking lie under talk.
  const Pool* rest_pool_ = nullptr;
  ArmPair rest_arms_;
  Clips rest_clips_;
  const HeldPose* held_ = nullptr;
  float stay_s_ = 0;
};

}  // namespace mien

#endif  // MIEN_SERVICES_BODY_TALK_H_
