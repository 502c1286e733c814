#include "services/body/standing.h"

#include "services/body/layers.h"
#include "services/body/repertoire.h"

namespace mien {
namespace {

constexpr float kVariantS = 2.4f;
constexpr float kSitS = 1.4f;
// The trunk tips over the feet on the way down and up.
constexpr float kSitLeanDeg = 34;
constexpr float kStandardHipX = 0.09f;

}  // namespace

float DrawStay(const Situation& situation, Random& random) {
  const v1::BodyIdle& idle = situation.profile->idle();
  return random.Uniform(idle.variant_min_s(), idle.variant_max_s()) *
         (0.5f + 0.5f * situation.language->calmness());
}

Standing::Standing(Situation& situation)
    : situation_(situation),
      random_(situation.context.self().seed, "standing"),
      tempo_(random_.Uniform(0.88f, 1.12f)) {
  const Physique& physique = situation.physique;
  const float width =
      physique.hip_x + physique.leg_scale * random_.Uniform(0.005f, 0.03f);
  const float ahead = physique.leg_scale * random_.Uniform(0.008f, 0.025f) *
                      (random_.Chance(0.5f) ? 1 : -1);
  for (const Side side : kSides) {
    const glm::vec3 ankle =
        situation.context.proportions->offsets[OnSide(kLeftUpperLeg, side)] +
        situation.context.proportions->offsets[kHips];
    stance_[side] = {{Sign(side) * width, ankle.z + Sign(side) * ahead},
                     Sign(side) * random_.Uniform(5, 12)};
  }
  Vary();
  stay_s_ *= random_.Unit();
}

void Standing::Vary() {
  stay_s_ = DrawStay(situation_, random_);
  const std::vector<Motion>& pool = situation_.set.idle.motions;
  if (pool.empty()) {
    const bool first = variant_ < 0;
    variant_ =
        Another(variant_, static_cast<int>(IdleVariants().size()), random_);
    name_ = IdleVariants()[variant_].name;
    HangArms(first ? 0 : kVariantS);
    return;
  }
  clips_.PlayAnother(pool, situation_.context.emotion,
                     situation_.profile->idle().fade_s(), random_);
  name_ = clips_.motion()->clip.name.c_str();
  const Physique& physique = situation_.physique;
  for (const Side side : kSides) {
    stance_[side] = clips_.motion()->stance[side];
    stance_[side].at *= physique.leg_scale;
    stance_[side].at.x +=
        Sign(side) * (physique.hip_x - kStandardHipX * physique.leg_scale);
  }
}

void Standing::HangArms(float seconds) {
  clearance_deg_ = situation_.profile->idle().arm_clearance_deg();
  for (const Side side : kSides) {
    const glm::vec3& arm =
        IdleVariants()[variant_].arms[side == situation_.hand ? 0 : 1];
    const ArmShape shape =
        Hanging(situation_.physique, arm.x, arm.y + clearance_deg_, arm.z);
    if (seconds == 0) {
      arms_.Place(side, shape);
    } else {
      arms_.Move(side, shape, seconds * random_.Uniform(0.8f, 1.2f));
    }
  }
}

void Standing::Play() {
  const float dt = situation_.dt();
  if (situation_.manner.size > 0) stay_s_ -= dt;
  if (stay_s_ <= 0 && clips_.ready()) Vary();
  Pose& pose = situation_.context.pose;
  if (clips_.motion()) {
    clips_.Step(dt * tempo_);
    clips_.Sample(pose);
    return;
  }
  if (std::abs(clearance_deg_ -
               situation_.profile->idle().arm_clearance_deg()) > 0.5f)
    HangArms(0.5f);
  arms_.Step(dt);
  pose = arms_.pose();
}

void Standing::AddSeat(bool sitting) {
  if (!sitting && situation_.seated == 0) return;
  Ramp(seat_progress_, sitting ? 1 : 0, kSitS, situation_.dt());
  seat_.Follow(seat_progress_, 0.12f, situation_.dt());
  if (seat_progress_ == (sitting ? 1 : 0) &&
      std::abs(seat_.value - seat_progress_) < 2e-3f)
    seat_ = {seat_progress_, 0};
  const float seated = situation_.seated = Saturate(seat_.value);

  const Physique& physique = situation_.physique;
  const float lean = kSitLeanDeg * Bump(seated);
  Pose seat;
  seat.hips = glm::vec3(0, -0.95f, -0.92f) * physique.thigh /
              situation_.context.proportions->hips_height();
  seat.rotations.Set(kHips, Turn({-6, 0, 0}));
  seat.rotations.Set(kSpine, Turn({9, 0, 0}));
  const float lap =
      (0.17f * physique.girth - physique.trunk) / physique.arm_scale;
  for (const Side side : kSides) {
    const float ahead = side == situation_.hand ? 0.25f : 0.22f;
    const ArmShape shape = Fit({{kStandardShoulderX + 0.16f * (1 - seated),
                                 lap + 0.16f * Bump(seated), ahead},
                                68,
                                14,
                                kRelaxedHand,
                                0.4f},
                               physique);
    PoseArm(side, shape, seat);
    PoseFingers(side, shape, seat);
  }
  Pose& pose = situation_.context.pose;
  const float down = Ease(seated);
  // The hands are in front before the thighs come up.
  const float arms = Ease(1.7f * seated);
  BlendShares(seat, {down, down, {arms, arms}}, pose);
  TurnBone(pose, kHips, {0.7f * lean, 0, 0});
  TurnBone(pose, kSpine, {0.3f * lean, 0, 0});
  TurnBone(pose, kNeck, {-0.4f * lean, 0, 0});
}

}  // namespace mien
