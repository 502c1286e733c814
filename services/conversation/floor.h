#ifndef MIEN_SERVICES_CONVERSATION_FLOOR_H_
#define MIEN_SERVICES_CONVERSATION_FLOOR_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "services/context/prefetcher.h"
#include "services/context/scene.h"
#include "services/conversation/addressing.h"
#include "services/conversation/voice.h"

namespace mien {

// Something that listeners may react to.
struct Cue {
  enum class Type : uint8_t { kSound, kTurn, kBargeIn, kAddressed, kExpected };

  Type type;
  Slot target;
};

// Decides who holds the floor, whom they address and who is expected next.
class Floor {
 public:
  Floor(Scene& scene, const Addressing& addressing)
      : scene_(scene), addressing_(addressing) {}

  void Join(Slot slot);
  void Leave(Slot slot);
  // The voice, to tell it something.
  Voice& Wake(Slot slot);
  void Update();

  const Voice& voice(Slot slot) const { return speakers_[slot].voice; }
  // Whether the current stretch is more than an interjection.
  bool InEarnest(Slot slot) const;
  // The latest holder and their addressee, even after a release.
  Slot latest() const { return latest_; }
  Slot latest_addressee() const { return latest_addressee_; }
  // Whether the expected speaker owes an answer, rather than may go on.
  bool answer_due() const;
  Slot expected() const { return expected_; }
  v1::Reason taken_reason() const { return taken_reason_; }
  // These two describe the last Update().
  Slot interrupted() const { return interrupted_; }
  const std::vector<Cue>& cues() const { return cues_; }

  void AddTo(Footprint& footprint) const { footprint.Add(speakers_); }

 private:
  struct Speaker {
    Voice voice;
    bool awake = false;
    // The last stretch that listeners have noticed, that has held the floor,
    // and that has been reported as an interjection.
    uint32_t noticed = 0;
    uint32_t held = 0;
    uint32_t dismissed = 0;
  };

  const v1::FloorProfile& profile() const;
  std::optional<v1::Reason> Claim(Slot slot) const;
  bool IsAside() const;
  void Take(Slot slot, v1::Reason reason);
  void Release(v1::Reason reason);
  void JudgeBargeIn();
  void FollowHolder();
  void Address(Slot addressee, v1::Reason reason);
  void FindAddressee();
  Slot WhoIsNext() const;
  void Expect();

  // Returns whether the speaker needs no more updates.
  bool Retire(Slot slot);

  Scene& scene_;
  const Addressing& addressing_;
  std::vector<Speaker> speakers_;
  // Those whose voices are sounding or not yet judged, earliest first.
  std::vector<Slot> awake_;
  std::vector<Slot> people_;
  std::vector<Cue> cues_;
  Slot latest_ = kNobody;
  Slot latest_addressee_ = kNobody;
  // The holder before the latest.
  Slot previous_ = kNobody;
  double taken_at_ = kLongAgo;
  double turn_began_ = kLongAgo;
  v1::Reason taken_reason_{};
  v1::Reason addressee_reason_{};
  Slot expected_ = kNobody;
  Slot interrupted_ = kNobody;
  // The character that gets the floor back if the barge-in comes to nothing.
  Slot barged_ = kNobody;
  bool holder_was_sounding_ = false;
  // Whether there is news of the holder since the addressee, and since the next
  // speaker, was worked out.
  bool holder_heard_ = false;
  bool expectation_stale_ = false;
};

}  // namespace mien

#endif  // MIEN_SERVICES_CONVERSATION_FLOOR_H_
