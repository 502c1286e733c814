#ifndef MIEN_SERVICES_CONTEXT_SCENE_H_
#define MIEN_SERVICES_CONTEXT_SCENE_H_

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "glm/gtc/quaternion.hpp"
#include "glm/vec3.hpp"
#include "services/context/readings.h"

namespace mien {
namespace v1 {
class Profile;
enum Reason : int;
}  // namespace v1

// Times on a room's clock.
inline constexpr double kLongAgo = -1e9;
inline constexpr double kNever = 1e18;

// Identifies a connection. A caller without one never goes away.
using ProducerId = uint64_t;
inline constexpr ProducerId kNoConnection = 0;
// In a room that another node has resumed, these stand for the connections that
// had given dialogue states, and those that transient participants belonged to.
inline constexpr ProducerId kFormerProducer = 1;
inline constexpr ProducerId kFormerOwner = 2;

// In the order of v1::ParticipantKind.
enum class Kind : uint8_t { kVacant, kCharacter, kPlayer, kObject };

// What everyone in a room can know of one participant. Points are in room
// space.
struct Participant {
  bool is_person() const {
    return kind == Kind::kCharacter || kind == Kind::kPlayer;
  }

  bool Sees(Slot other) const {
    return !std::ranges::binary_search(hidden, other);
  }

  void SetHidden(Slot other, bool is_hidden) {
    std::erase(hidden, other);
    if (is_hidden)
      hidden.insert(std::ranges::lower_bound(hidden, other), other);
  }

  Kind kind = Kind::kVacant;
  // Tells those who have had one slot apart. 0 while it is vacant.
  uint32_t serial = 0;
  std::string id;
  std::string name;
  // The root of this participant's random streams.
  uint64_t seed = 0;
  glm::vec3 position{0};
  glm::quat rotation{1, 0, 0, 0};
  // Where others look. For a character, between its eyes as last posed.
  glm::vec3 anchor{0};
  // A unit vector: where a player faces, or a character's head as last posed.
  glm::vec3 facing{0, 0, 1};
  // Those whom it cannot see, sorted.
  std::vector<Slot> hidden;
  // A character's own profile, else the room's. Its values may change between
  // ticks.
  const v1::Profile* profile = nullptr;

  // Whether a character has the conversation module. Without it `dialogue` and
  // `attention` stay as they start, though its voice still counts in the room.
  bool converses = false;
  // The conversation module writes the rest. This says whether the participant
  // is making a sound, by any evidence.
  bool voiced = false;
  DialogueReading dialogue;
  AttentionReading attention;

  // Written by the face module: the passing emotion that others may catch.
  Emotion emotion = kJoy;
  float emotion_score = 0;
};

// Something for game logic. The room turns it into a v1::Event after the tick.
struct Notice {
  // The comments say who `subject` and `other` are.
  enum class Type : uint8_t {
    kFloorTaken,        // holder, previous holder
    kFloorReleased,     // holder
    kInterjection,      // speaker, holder
    kInterruption,      // speaker, interrupted
    kAddresseeChanged,  // speaker, addressee
    kStateChanged,      // character
    kAttentionChanged,  // character, target
    kCommandUpdate,     // character
    kGazeChanged,       // character, target
    kSaccade,           // character
    kPlayerLooking,     // character, player
  };

  Type type;
  v1::Reason reason;
  Slot subject;
  Slot other = kNobody;
  DialogueState state = DialogueState::kIdle;
  DialogueState previous_state = DialogueState::kIdle;
  // The event's other fields, where it has them. `cause` is a string literal.
  uint32_t handle = 0;
  int code = 0;
  float amount = 0;
  const char* cause = "";
};

// Who gets a room's frames, which decides the work that may be saved.
enum class Audience : uint8_t { kViewers, kNobody, kRecording };

// What the modules of a room share.
struct Scene {
  // Seconds on the room's clock at this tick. Between ticks, at the next one.
  double time = 0;
  float dt = 0;
  uint64_t seed = 0;
  Audience audience = Audience::kViewers;
  const v1::Profile* profile = nullptr;
  // By slot.
  std::vector<Participant> participants;
  // Written by the conversation module.
  Slot floor_holder = kNobody;
  Slot addressee = kNobody;
  // Appended to by any module, and emptied by the room.
  std::vector<Notice> notices;
};

}  // namespace mien

#endif  // MIEN_SERVICES_CONTEXT_SCENE_H_
