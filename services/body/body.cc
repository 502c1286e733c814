#include "services/body/body.h"

#include "mien/v1/body.pb.h"
#include "mien/v1/profile.pb.h"
#include "services/body/body_parts.h"
#include "services/context/commands.h"

namespace mien {
namespace {

constexpr float kLeftHandedShare = 0.12f;

constexpr Parameter kParameters[] = {
    {"speed",
     [](const CharacterContext& context) { return context.body.speed; }}};

// Subtle to theatrical is 0.62 to 1.75 in size, 0.75 to 1.5 in pace and 0.45 to
// 1.5 in variety.
Manner MannerOf(const v1::BodyLanguageProfile& language) {
  const float dial = language.expressiveness();
  const float lively = language.liveliness();
  return {std::min(2.48f * dial, 0.25f + 1.5f * dial) * (0.6f + 0.4f * lively),
          (0.5f + dial) * (0.6f + 0.4f * lively),
          std::min(2.2f * dial - 0.1f, 0.5f + dial)};
}

Situation SituationOf(CharacterContext& context, const MotionSet* motions) {
  static const MotionSet* const built_in = new MotionSet;
  const bool left_handed =
      Random(context.self().seed, "handedness").Chance(kLeftHandedShare);
  return {context,
          motions ? *motions : *built_in,
          Physique(*context.proportions),
          left_handed ? kLeft : kRight,
          &context.profile().body(),
          &context.profile().body_language()};
}

// Moves the root, and the feet under it.
void Locomote(BodyParts& parts) {
  Situation& situation = parts.situation;
  CharacterContext& context = situation.context;
  const ActionRequest* action = parts.actions.present();
  const bool rooted = situation.seated > 0 || parts.wishes.action.hips > 0 ||
                      (action && action->anchored);
  if (!rooted && !action && !parts.errand.active() && context.body.speed == 0)
    parts.errand.KeepDistance();
  float turn_deg = parts.pointing.turn_deg() != 0 ? parts.pointing.turn_deg()
                                                  : context.gaze.turn_deg;
  turn_deg =
      parts.errand.Step(parts.feet.planted()).value_or(rooted ? 0 : turn_deg);
  context.body.takes_steps =
      situation.profile->locomotion().enabled() || rooted;

  const Progress& progress = parts.travel.Step(turn_deg);
  situation.turned_deg = progress.turned_deg;
  parts.gait.Step(progress, parts.feet.Leading(progress));
  if (parts.gait.striding() && !parts.travel.on_path()) parts.actions.StandUp();
  parts.standing.Play();
  parts.gait.Play();
  parts.standing.AddSeat(parts.actions.sitting());
  // With no steps to take, the feet go where the root goes.
  const bool steps =
      situation.profile->locomotion().enabled() && situation.seated < 0.5f;
  parts.feet.Step(steps ? progress : Progress(), parts.gait,
                  parts.standing.stance());
}

// Some actions wait until the character stands where it should.
bool ActionMayStart(const BodyParts& parts) {
  if (!parts.actions.waiting()) return false;
  const ActionRequest& action = *parts.actions.present();
  if (action.anchored && parts.errand.active()) return false;
  if (action.seat() == BuiltinAction::Seat::kSit) {
    return !parts.travel.on_path() &&
           (parts.feet.planted() || parts.gait.striding());
  }
  return !action.full_body() ||
         (!parts.travel.on_path() && parts.situation.seated == 0);
}

void EndStop(BodyParts& parts) {
  const BodyParts::Stopping& stop = *parts.stopping;
  if ((stop.action && parts.actions.present()) ||
      (stop.movement && parts.travel.on_path()))
    return;
  ReportCommand(parts.situation.context, stop.handle,
                v1::COMMAND_STATUS_COMPLETED);
  parts.stopping.reset();
}

}  // namespace

void BodyParts::ReadProfile() {
  const v1::Profile& profile = situation.context.profile();
  situation.profile = &profile.body();
  situation.language = &profile.body_language();
  situation.manner = MannerOf(*situation.language);
}

Body::Body(CharacterContext& context, const MotionSet* motions)
    : parts_(std::make_unique<BodyParts>(SituationOf(context, motions))) {
  context.body.owns_root = true;
}

Body::~Body() = default;

std::span<const Parameter> Body::Parameters() { return kParameters; }

void Body::PlayLayers() {
  BodyParts& parts = *parts_;
  parts.ReadProfile();
  Locomote(parts);

  Actions& actions = parts.actions;
  actions.Step(ActionMayStart(parts), parts.wishes);
  const std::array<bool, 2> acting = {actions.Takes(kLeft),
                                      actions.Takes(kRight)};
  parts.pointing.Step(acting, parts.wishes);
  parts.talk.Step({acting[kLeft] || parts.pointing.Takes(kLeft),
                   acting[kRight] || parts.pointing.Takes(kRight)},
                  parts.wishes);
  parts.grants = Arbitrate(parts.wishes);
  if (parts.wishes.talk.most() > 0) parts.talk.Play(parts.grants);
  actions.Play();
  parts.situation.context.body.head_claim = actions.head_claim();
  if (parts.stopping) EndStop(parts);
}

void Body::AddBodyLanguage() {
  BodyParts& parts = *parts_;
  const Gesturer& gesturer = parts.talk.gesturer();
  parts.language.Add({.posture = parts.grants.posture,
                      .head = 1 - parts.wishes.action.hips,
                      .accent = gesturer.accent(),
                      .twist = gesturer.twist(),
                      .balance = parts.feet.balance()});
  parts.legs.Solve(parts.feet, 1 - parts.actions.leg_claim());
}

void Body::Point() { parts_->pointing.Play(parts_->grants); }

void Body::AddTo(Footprint& footprint) const { footprint.Add(*parts_); }

void Body::Describe(v1::BodyDiagnostics& diagnostics) const {
  const BodyParts& parts = *parts_;
  const auto weights = LayerWeights(parts.wishes);
  for (size_t i = 0; i < weights.size(); ++i) {
    v1::LayerWeight& layer = *diagnostics.add_layers();
    layer.set_layer(kLayerNames[i]);
    layer.set_wanted(weights[i].wanted);
    layer.set_granted(weights[i].granted);
  }
  diagnostics.set_idle(parts.standing.name());
  diagnostics.set_gesture(parts.talk.name());
  if (const ActionRequest* action = parts.actions.present())
    diagnostics.set_action(std::string(action->name()));
  diagnostics.set_speed(parts.situation.context.body.speed);
  diagnostics.set_strokes(parts.talk.gesturer().strokes());
}

}  // namespace mien
