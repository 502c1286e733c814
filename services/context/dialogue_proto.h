#ifndef MIEN_SERVICES_CONTEXT_DIALOGUE_PROTO_H_
#define MIEN_SERVICES_CONTEXT_DIALOGUE_PROTO_H_

#include "mien/v1/dialogue.pb.h"
#include "services/context/readings.h"

namespace mien {

inline v1::DialogueState ToProto(DialogueState state) {
  return static_cast<v1::DialogueState>(static_cast<int>(state) +
                                        v1::DIALOGUE_STATE_IDLE);
}

}  // namespace mien

#endif  // MIEN_SERVICES_CONTEXT_DIALOGUE_PROTO_H_
