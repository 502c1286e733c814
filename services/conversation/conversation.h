#ifndef MIEN_SERVICES_CONVERSATION_CONVERSATION_H_
#define MIEN_SERVICES_CONVERSATION_CONVERSATION_H_

#include <memory>

#include "services/context/prefetcher.h"
#include "services/context/scene.h"

namespace mien {
namespace v1 {
class CharacterDiagnostics;
class Input;
}  // namespace v1

// A room's floor, and its characters' dialogue states and attention.
class Conversation {
 public:
  // `scene` must outlive this.
  explicit Conversation(Scene& scene);
  ~Conversation();

  // Call once the slot is filled, and before it is vacated.
  void Join(Slot slot);
  void Leave(Slot slot);
  // Call when a participant's name changes.
  void Renamed();

  // Takes a valid dialogue state, voice activity or transcript from `speaker`.
  // Returns false if it is stale or a repeat, so that others ignore it too.
  bool Hear(Slot speaker, Slot addressee, const v1::Input& input,
            ProducerId producer);

  void ProducerGone(ProducerId producer);
  // Whether a producer's dialogue state stands.
  bool HasStatedState(Slot slot) const;
  // Call after the room's profile is set, for what derives from its word lists.
  void RoomProfileChanged();

  // One tick. It allocates nothing.
  void Update();

  // Fills `line` and `attention`.
  void Describe(Slot character, v1::CharacterDiagnostics& diagnostics) const;
  void AddTo(Footprint& footprint) const;

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace mien

#endif  // MIEN_SERVICES_CONVERSATION_CONVERSATION_H_
