#include "services/room/room.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "proto/codec/status_macros.h"
#include "services/room/apply.h"
#include "services/room/input_checker.h"
#include "services/room/room_state.h"
#include "services/room/tick.h"

namespace mien {
namespace {

std::string Records(const RoomState& room,
                    void (CharacterEncoder::*append)(std::string&) const) {
  std::string poses;
  for (const auto& character : room.characters)
    (character->encoder.*append)(poses);
  return poses;
}

}  // namespace

Room::Room(std::string id, int tick_rate_hz)
    : state_(std::make_unique<RoomState>(std::move(id), tick_rate_hz)) {}

Room::~Room() = default;

absl::Status Room::Apply(std::span<const PreparedInput> inputs,
                         ProducerId producer) {
  InputChecker checker(*state_);
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (const absl::Status status = checker.Check(inputs[i]); !status.ok()) {
      return {status.code(),
              absl::StrCat("inputs[", i, "].", status.message())};
    }
  }
  state_->StartNews();
  for (const PreparedInput& input : inputs) {
    MIEN_RETURN_IF_ERROR(ApplyInput(input, producer, *state_));
  }
  return absl::OkStatus();
}

void Room::ProducerGone(ProducerId producer) {
  state_->StartNews();
  state_->conversation.ProducerGone(producer);
}

void Room::SetAudience(Audience audience) { state_->scene.audience = audience; }

void Room::Tick() {
  for (const TickStage& stage : TickStages()) stage.run(*state_);
}

uint64_t Room::tick() const { return state_->tick; }
int Room::tick_rate_hz() const { return state_->tick_rate_hz; }
int Room::participant_count() const {
  return static_cast<int>(state_->roster.size());
}

std::string_view Room::poses() const { return state_->poses; }
std::string Room::SyncPoses() const {
  return Records(*state_, &CharacterEncoder::AppendSync);
}
std::string Room::SelfContainedPoses() const {
  return Records(*state_, &CharacterEncoder::AppendSelfContained);
}

}  // namespace mien
