#ifndef MIEN_SERVICES_CONTEXT_COMMANDS_H_
#define MIEN_SERVICES_CONTEXT_COMMANDS_H_

#include <cstdint>

#include "mien/v1/command.pb.h"
#include "services/context/character_context.h"

namespace mien {

// Tells the producer how a command stands, if it gave a handle. `cause` is a
// string literal.
inline void ReportCommand(const CharacterContext& context, uint32_t handle,
                          v1::CommandStatus status, const char* cause = "") {
  if (handle == 0) return;
  context.scene.notices.push_back({.type = Notice::Type::kCommandUpdate,
                                   .subject = context.slot,
                                   .handle = handle,
                                   .code = status,
                                   .cause = cause});
}

}  // namespace mien

#endif  // MIEN_SERVICES_CONTEXT_COMMANDS_H_
