#ifndef MIEN_SERVICES_GAZE_SCRIPTED_LOOKS_H_
#define MIEN_SERVICES_GAZE_SCRIPTED_LOOKS_H_

#include <cstdint>
#include <vector>

#include "services/context/character_context.h"
#include "services/gaze/gaze_target.h"

namespace mien {

// A character's GazeAt and GlanceAt commands, and their handles.
class ScriptedLooks {
 public:
  explicit ScriptedLooks(CharacterContext& context) : context_(context) {}

  void Add(const v1::GazeAt& command, const Aim& aim);
  void Add(const v1::GlanceAt& command, const Aim& aim);
  // With a handle of 0, all of them.
  void Release(uint32_t handle);
  void InterruptAll(const char* cause);
  // Whether a GazeAt with these goes on until it is released.
  bool Holds(uint32_t handle, int priority) const;

  // Ends those that are over, and returns the one to show, if any.
  const GazeTarget* Update();
  // Call when the eyes and head have reached that one.
  void Settle();

 private:
  struct Look {
    GazeTarget target;
    uint32_t handle;
    int priority;
    double until;
    bool settled = false;
  };

  bool LockForbids(const Look& look) const;
  void Add(const Look& look);
  template <typename Predicate>
  void End(v1::CommandStatus status, const char* cause, Predicate ends);

  CharacterContext& context_;
  // The one to show is last.
  std::vector<Look> looks_;
};

}  // namespace mien

#endif  // MIEN_SERVICES_GAZE_SCRIPTED_LOOKS_H_
