#ifndef MIEN_SERVICES_GAZE_GAZE_ROWS_H_
#define MIEN_SERVICES_GAZE_GAZE_ROWS_H_

#include "mien/v1/gaze_profile.pb.h"
#include "services/context/scene.h"

namespace mien {

// The row of the state table that applies to a character now.
inline const v1::GazeRow& RowFor(const Participant& character,
                                 const v1::GazeStates& states) {
  using Getter = const v1::GazeRow& (v1::GazeStates::*)() const;
  static constexpr Getter kRows[kDialogueStateCount] = {
      &v1::GazeStates::idle,        &v1::GazeStates::attending,
      &v1::GazeStates::listening,   &v1::GazeStates::thinking,
      &v1::GazeStates::speaking,    &v1::GazeStates::reacting,
      &v1::GazeStates::interrupted, &v1::GazeStates::settling};
  const DialogueState state = character.dialogue.next;
  const bool overhears = character.attention.bystander &&
                         character.attention.target != kNobody &&
                         state <= DialogueState::kListening;
  const v1::GazeRow& row = overhears
                               ? states.bystander()
                               : (states.*kRows[static_cast<int>(state)])();
  return row.as_idle() ? states.idle() : row;
}

inline bool LooksAround(const v1::GazeRow& row) {
  return row.engagement() < 0.05f;
}

}  // namespace mien

#endif  // MIEN_SERVICES_GAZE_GAZE_ROWS_H_
