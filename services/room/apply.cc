#include "services/room/apply.h"

#include <algorithm>
#include <utility>

#include "mien/v1/input.pb.h"
#include "proto/codec/geometry.h"
#include "services/context/commands.h"
#include "services/context/random.h"
#include "services/rig/rig.h"
#include "services/room/apply_speech.h"
#include "services/room/description.h"
#include "services/room/input_checker.h"
#include "services/room/room_state.h"

namespace mien {
namespace {

constexpr float kPlayerEyeHeight = 1.6f;
// Enough that a tick never has to grow them.
constexpr size_t kNoticesPerParticipant = 8;
constexpr size_t kPoseBytesPerCharacter = 512;

// Grows in proportion, so that many joins take linear time.
template <typename Container>
void Reserve(Container& container, size_t size) {
  if (container.capacity() < size) container.reserve(size + size / 4);
}

void Place(Slot slot, const v1::Placement& placement, RoomState& room) {
  Participant& participant = room.scene.participants[slot];
  Member& member = room.members[slot];
  if (placement.has_position())
    participant.position = FromProto(placement.position());
  // A game that repeats a rotation must not undo the character's own turns.
  if (placement.has_rotation() &&
      FromProto(placement.rotation()) != member.placed_rotation) {
    participant.rotation = member.placed_rotation =
        FromProto(placement.rotation());
  }
  if (member.character) {
    member.character->frame.position = participant.position;
    member.character->frame.rotation = participant.rotation;
    if (auto& body = member.character->body)
      body->Placed(placement.has_position(), placement.has_rotation());
    member.character->Publish();
    return;
  }
  if (member.has_view) return;
  participant.anchor =
      participant.position + participant.rotation * member.anchor;
  participant.facing = participant.rotation * glm::vec3(0, 0, 1);
}

void Move(const v1::Move& move, RoomState& room) {
  const Slot slot = room.SlotOf(move.id());
  Place(slot, move.placement(), room);
  Member& member = room.members[slot];
  if (!member.character && !std::exchange(member.moved, true))
    room.news.moved.push_back(slot);
}

Slot AddParticipant(const v1::Join& join, RoomState& room) {
  auto slot = static_cast<Slot>(room.members.size());
  if (room.free_slots.empty()) {
    room.members.emplace_back();
    room.scene.participants.emplace_back();
  } else {
    slot = room.free_slots.back();
    room.free_slots.pop_back();
  }
  room.members[slot] = {};
  room.scene.participants[slot] = {
      .kind = KindOf(join),
      .serial = ++room.joins,
      .id = join.id(),
      .seed =
          StableHash(join.id(), Random(room.scene.seed, "participants").Next()),
      .profile = room.scene.profile};
  room.slots[join.id()] = slot;
  room.roster.push_back(slot);
  Reserve(room.scene.notices, kNoticesPerParticipant * room.roster.size() + 16);
  return slot;
}

auto FindCharacter(Slot slot, RoomState& room) {
  return std::ranges::find(room.characters, room.members[slot].character,
                           &std::unique_ptr<Character>::get);
}

// A repeated join keeps the character as it is, unless its parts differ.
absl::Status Embody(Slot slot, const v1::Join& join,
                    std::shared_ptr<const Rig> rig,
                    const std::shared_ptr<const MotionSet>& motions,
                    RoomState& room) {
  ModuleSet disabled;
  for (const int module : join.disabled_modules()) disabled.set(module);
  room.scene.participants[slot].converses = !disabled[v1::MODULE_CONVERSATION];
  Character*& character = room.members[slot].character;
  absl::Status status;
  if (!character || character->disabled != disabled ||
      character->motions != motions ||
      character->rig->message.id() != rig->message.id()) {
    auto& owner =
        character ? *FindCharacter(slot, room) : room.characters.emplace_back();
    if (owner && owner->speech && !owner->speech->utterances().empty())
      HearOwnVoice(slot, {.active = false}, room);
    if (owner) owner->Interrupt("rejoined");
    room.scene.participants[slot].emotion_score = 0;
    std::erase_if(room.members[slot].standing, [](const v1::Input& kept) {
      return !kept.has_join() && !kept.has_dialogue_state();
    });
    owner =
        std::make_unique<Character>(room.scene, room.sights, room.news.speech,
                                    slot, std::move(rig), motions, disabled);
    character = owner.get();
    status = character->ClaimParameters();
    Reserve(room.poses, kPoseBytesPerCharacter * room.characters.size());
  }
  character->avatar = join.rig().avatar();
  return status;
}

absl::Status Join(const PreparedInput& prepared, ProducerId producer,
                  RoomState& room) {
  const v1::Join& join = prepared.input->join();
  Slot slot = room.SlotOf(join.id());
  const bool is_new = slot == kNobody;
  if (is_new) slot = AddParticipant(join, room);
  Participant& participant = room.scene.participants[slot];
  participant.name = join.name().empty() ? join.id() : join.name();
  const bool is_player = participant.kind == Kind::kPlayer;
  room.members[slot].anchor = is_player && !join.has_anchor()
                                  ? glm::vec3(0, kPlayerEyeHeight, 0)
                                  : FromProto(join.anchor());
  Place(slot, join.placement(), room);

  const bool conversed = participant.converses;
  absl::Status status;
  if (participant.kind == Kind::kCharacter)
    status = Embody(slot, join, prepared.rig ? prepared.rig : StandardRig(),
                    prepared.motions, room);
  const bool starts_over = !is_new && conversed != participant.converses;
  if (starts_over) {
    room.conversation.Leave(slot);
    participant.dialogue = {};
    participant.attention = {};
  }
  if (is_new || starts_over) room.conversation.Join(slot);
  if (!is_new) room.conversation.Renamed();
  room.sights.Join(slot);
  room.members[slot].leaves_with = join.transient() ? producer : kNoConnection;
  KeepStanding(*prepared.input, room);
  room.news.roster_changed = true;
  return status;
}

void Leave(const v1::Leave& leave, RoomState& room) {
  const Slot slot = room.SlotOf(leave.id());
  room.conversation.Leave(slot);
  room.sights.Leave(slot);
  for (Participant& other : room.scene.participants)
    std::erase(other.hidden, slot);
  Member& member = room.members[slot];
  if (member.character) {
    member.character->Interrupt("left");
    room.characters.erase(FindCharacter(slot, room));
  }
  member = {};
  Participant& participant = room.scene.participants[slot];
  participant = {.id = leave.id(), .profile = room.scene.profile};
  room.slots.erase(leave.id());
  std::erase(room.roster, slot);
  std::erase(room.news.moved, slot);
  room.news.left.push_back(slot);
  room.news.roster_changed = true;
}

// Returns the speaker, or kNobody where the message is stale or a repeat.
template <typename Message>
Slot Hear(const Message& message, const v1::Input& input, ProducerId producer,
          RoomState& room) {
  const Slot speaker = room.SlotOf(message.id());
  return room.conversation.Hear(speaker, room.SlotOf(message.addressee()),
                                input, producer)
             ? speaker
             : kNobody;
}

Speech* SpeechOf(Slot slot, RoomState& room) {
  Character* character =
      slot == kNobody ? nullptr : room.members[slot].character;
  return character && character->speech ? &*character->speech : nullptr;
}

void HearState(const v1::Input& input, ProducerId producer, RoomState& room) {
  const Slot speaker = Hear(input.dialogue_state(), input, producer, room);
  if (speaker == kNobody) return;
  room.members[speaker].stated_by = producer;
  KeepStanding(input, room);
  Speech* speech = SpeechOf(speaker, room);
  // What is paused may yet be resumed.
  if (speech && !speech->utterances().paused() &&
      input.dialogue_state().state() == v1::DIALOGUE_STATE_INTERRUPTED)
    speech->utterances().CutAll();
}

void HearTranscript(const PreparedInput& prepared, ProducerId producer,
                    RoomState& room) {
  const v1::Input& input = *prepared.input;
  const v1::Transcript& transcript = input.transcript();
  const Slot speaker = Hear(transcript, input, producer, room);
  if (speaker == kNobody) return;
  room.sights.Hear(speaker, transcript);
  if (Speech* speech = SpeechOf(speaker, room); speech && prepared.speech)
    speech->HearLine(*prepared.speech);
  room.news.captions.push_back(
      {speaker, transcript.text(),
       transcript.kind() == v1::TRANSCRIPT_KIND_INTERIM});
}

void SetProfile(const v1::SetProfile& change, RoomState& room) {
  const Slot target = room.SlotOf(change.id());
  Overrides& overrides =
      target == kNobody ? room.overrides : room.members[target].overrides;
  overrides = *Amend(std::move(overrides), change);
  for (const auto& character : room.characters) {
    const Slot slot = character->context.slot;
    Member& member = room.members[slot];
    if (character->face && (slot == target || target == kNobody))
      character->face->ProfileChanged();
    if (slot != target && (target != kNobody || !member.profile)) continue;
    if (!member.profile)
      member.profile = std::make_unique<LiveProfile>(room.profile.get());
    member.profile->Set(Resolve(room.overrides, member.overrides),
                        character->encoder.started());
    room.scene.participants[slot].profile = &member.profile->get();
  }
  if (target != kNobody) return;
  const bool seen = std::ranges::any_of(
      room.characters,
      [](const auto& character) { return character->encoder.started(); });
  room.profile.Set(Resolve(room.overrides), seen);
  room.conversation.RoomProfileChanged();
}

void SetVisibility(const v1::SetVisibility& visibility, RoomState& room) {
  const Slot observer = room.SlotOf(visibility.observer());
  const Slot target = room.SlotOf(visibility.target());
  std::vector<Slot>& hidden = room.scene.participants[observer].hidden;
  std::erase(hidden, target);
  if (visibility.hidden())
    hidden.insert(std::ranges::lower_bound(hidden, target), target);
  room.conversation.SetHidden(observer, target, visibility.hidden());
}

void SetView(const v1::SetView& view, RoomState& room) {
  const Slot slot = room.SlotOf(view.id());
  room.members[slot].has_view = view.has_view();
  Participant& participant = room.scene.participants[slot];
  participant.anchor = FromProto(view.view().position());
  participant.facing = FromProto(view.view().rotation()) * glm::vec3(0, 0, 1);
  Place(slot, {}, room);
}

Aim AimOf(const v1::Target& target, const RoomState& room) {
  if (!target.has_id()) return Aim::At(FromProto(target.point()));
  Aim aim = Aim::At(room.SlotOf(target.id()), room.scene);
  if (target.has_offset()) aim.point = FromProto(target.offset());
  return aim;
}

// Hands a command that has a target to one of its character's modules.
template <auto Module, typename Message>
void Command(const Message& command, RoomState& room) {
  Character& character = *room.members[room.SlotOf(command.id())].character;
  if (auto& module = character.*Module) {
    module->Command(command, AimOf(command.target(), room));
  } else {
    ReportCommand(character.context, command.handle(),
                  v1::COMMAND_STATUS_REFUSED, "module_off");
  }
}

// The body of the command's character. Without one the command is refused.
template <typename Message>
Body* BodyFor(const Message& command, RoomState& room) {
  Character& character = *room.members[room.SlotOf(command.id())].character;
  if (character.body) return &*character.body;
  ReportCommand(character.context, command.handle(), v1::COMMAND_STATUS_REFUSED,
                "module_off");
  return nullptr;
}

void PointAt(const v1::Input& input, RoomState& room) {
  const v1::PointAt& point = input.point_at();
  Body* body = BodyFor(point, room);
  const Aim aim = AimOf(point.target(), room);
  if (!body || !body->Command(point, aim)) return;
  KeepStanding(input, room);
  Character& character = *room.members[room.SlotOf(point.id())].character;
  v1::GlanceAt glance;
  glance.set_duration_s(
      character.context.profile().body().pointing().glance_s());
  if (character.gaze && glance.duration_s() > 0)
    character.gaze->Command(glance, aim);
}

void MoveTo(const v1::Input& input, RoomState& room) {
  const v1::MoveTo& move = input.move_to();
  Body* body = BodyFor(move, room);
  if (body && body->Command(move, move.has_face()
                                      ? std::optional(AimOf(move.face(), room))
                                      : std::nullopt))
    KeepStanding(input, room);
}

void ReleaseGaze(const v1::ReleaseGaze& release, RoomState& room) {
  auto& gaze = room.members[room.SlotOf(release.id())].character->gaze;
  if (gaze) gaze->Release(release.handle());
}

void SetGazeCandidate(const v1::SetGazeCandidate& candidate, RoomState& room) {
  room.sights.SetCandidate(
      room.SlotOf(candidate.id()), candidate,
      candidate.relevance() > 0 ? AimOf(candidate.target(), room) : Aim{});
}

// Whoever drives a transient participant of a resumed room takes it over.
void Reclaim(const std::string& id, ProducerId producer, RoomState& room) {
  const Slot slot = room.SlotOf(id);
  if (slot != kNobody && room.members[slot].leaves_with == kFormerOwner &&
      producer != kNoConnection && producer != kFormerProducer)
    room.members[slot].leaves_with = producer;
}

void Configure(const v1::Configure& configure, RoomState& room) {
  if (configure.has_seed()) room.scene.seed = configure.seed();
  if (configure.has_tick_rate_hz()) {
    room.SetPace(static_cast<int>(configure.tick_rate_hz()), 1);
    room.news.roster_changed = true;
  }
}

}  // namespace

void RemoveTransients(ProducerId producer, RoomState& room) {
  for (Slot slot = 0; slot < std::ssize(room.members); ++slot) {
    if (room.members[slot].leaves_with != producer) continue;
    v1::Leave leave;
    leave.set_id(room.IdOf(slot));
    Leave(leave, room);
  }
}

absl::Status ApplyInput(const PreparedInput& prepared, ProducerId producer,
                        RoomState& room) {
  const v1::Input& input = *prepared.input;
  Reclaim(SubjectOf(input), producer, room);
  switch (input.kind_case()) {
    case v1::Input::kJoin:
      return Join(prepared, producer, room);
    case v1::Input::kSpeak:
    case v1::Input::kControlSpeech:
    case v1::Input::kPlayback:
    case v1::Input::kEmotion:
    case v1::Input::kFace:
      ApplySpeech(prepared, room);
      if (ChangesDescription(input)) KeepStanding(input, room);
      break;
    case v1::Input::kConfigure:
      Configure(input.configure(), room);
      break;
    case v1::Input::kMove:
      Move(input.move(), room);
      break;
    case v1::Input::kLeave:
      Leave(input.leave(), room);
      break;
    case v1::Input::kDialogueState:
      HearState(input, producer, room);
      break;
    case v1::Input::kVoiceActivity:
      Hear(input.voice_activity(), input, producer, room);
      break;
    case v1::Input::kTranscript:
      HearTranscript(prepared, producer, room);
      break;
    case v1::Input::kVisibility:
      SetVisibility(input.visibility(), room);
      break;
    case v1::Input::kProfile:
      SetProfile(input.profile(), room);
      break;
    case v1::Input::kView:
      SetView(input.view(), room);
      KeepStanding(input, room);
      break;
    case v1::Input::kGazeAt:
      Command<&Character::gaze>(input.gaze_at(), room);
      KeepStanding(input, room);
      break;
    case v1::Input::kGlanceAt:
      Command<&Character::gaze>(input.glance_at(), room);
      break;
    case v1::Input::kReleaseGaze:
      ReleaseGaze(input.release_gaze(), room);
      break;
    case v1::Input::kPlayAction:
      if (Body* body = BodyFor(input.play_action(), room);
          body && body->Command(input.play_action()))
        KeepStanding(input, room);
      break;
    case v1::Input::kPointAt:
      PointAt(input, room);
      break;
    case v1::Input::kMoveTo:
      MoveTo(input, room);
      break;
    case v1::Input::kStop:
      if (Body* body = BodyFor(input.stop(), room)) body->Command(input.stop());
      break;
    case v1::Input::kGazeCandidate:
      SetGazeCandidate(input.gaze_candidate(), room);
      break;
    case v1::Input::KIND_NOT_SET:
      break;
  }
  return absl::OkStatus();
}

}  // namespace mien
