#ifndef MIEN_SERVER_GRPC_HEALTH_H_
#define MIEN_SERVER_GRPC_HEALTH_H_

#include <memory>

#include "server/session/loop.h"

namespace mien {

// One call of grpc.health.v1.Health: Check, or with `watch`, Watch.
std::shared_ptr<Connection> NewHealthCall(bool watch,
                                          std::function<bool()> ready,
                                          Loop& loop, Link& link);

}  // namespace mien

#endif  // MIEN_SERVER_GRPC_HEALTH_H_
