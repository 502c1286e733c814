#include "mien/sample.h"

#include <algorithm>

#include "proto/codec/status_macros.h"

namespace mien {

absl::StatusOr<std::shared_ptr<const BoundRig>> BoundRig::Create(
    v1::Binding binding) {
  MIEN_ASSIGN_OR_RETURN(Retargeter retargeter, Retargeter::Create(binding));
  return std::make_shared<const BoundRig>(
      BoundRig{std::move(binding), std::move(retargeter)});
}

const CharacterSample* RoomSample::Find(std::string_view id) const {
  const auto found = std::ranges::find(characters, id, &CharacterSample::id);
  return found == characters.end() ? nullptr : &*found;
}

}  // namespace mien
