#ifndef MIEN_SERVICES_CONVERSATION_ATTENTION_H_
#define MIEN_SERVICES_CONVERSATION_ATTENTION_H_

#include <cstdint>
#include <vector>

#include "services/context/prefetcher.h"
#include "services/context/random.h"
#include "services/context/scene.h"
#include "services/conversation/floor.h"
#include "services/conversation/interests.h"
#include "services/conversation/stagger.h"

namespace mien {
namespace v1 {
class CharacterDiagnostics;
}  // namespace v1

// Decides whom each character watches.
class Attention {
 public:
  Attention(Scene& scene, const Floor& floor) : scene_(scene), floor_(floor) {}

  void Join(Slot slot);
  void Leave(Slot slot);

  // Reacts to the floor's cues. Call it after Floor::Update().
  void Update();
  void Describe(Slot slot, v1::CharacterDiagnostics& diagnostics) const;

  void AddTo(Footprint& footprint) const {
    footprint.Add(listeners_);
    footprint.Add(characters_);
  }

 private:
  enum class Gate : uint8_t { kOpen, kSetting, kDistance, kAngle, kSight };

  struct Choice {
    Slot target = kNobody;
    v1::Reason reason{};
  };
  struct Listener {
    Random random{0, ""};
    Interests interests;
    double faded_at = 0;
    double review_at = 0;
    // The cue that it has yet to react to.
    Cue cue{};
    double react_at = kNever;
    // Why it watches its target.
    v1::Reason reason{};
    // The latest person, and the latest player, that it talked with.
    Slot partner = kNobody;
    Slot player_partner = kNobody;
  };

  Gate GateFor(Slot slot, Slot target) const;
  float DrawDelay(Slot slot, Slot target);
  void Announce(const Cue& cue);
  void Fade(Slot slot);
  void Raise(Slot slot, const Cue& cue);
  void NotePartners();
  Slot LockTarget(Slot slot) const;
  Choice Choose(Slot slot) const;
  void Review(Slot slot);

  Scene& scene_;
  const Floor& floor_;

  std::vector<Listener> listeners_;
  std::vector<Slot> characters_;
  std::vector<Slot> players_;
  std::vector<Reaction> reactions_;
  // The holder while talking, to whom attention does not fade.
  Slot talker_ = kNobody;
  double updated_at_ = 0;
  // Heads that may still turn in this tick.
  int turns_left_ = 0;
};

}  // namespace mien

#endif  // MIEN_SERVICES_CONVERSATION_ATTENTION_H_
