#ifndef MIEN_SERVER_GRPC_GRPC_LISTENER_H_
#define MIEN_SERVER_GRPC_GRPC_LISTENER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "server/common/listener.h"
#include "server/session/backend.h"

namespace mien {

// Serves MienService, health and reflection.
absl::StatusOr<std::unique_ptr<Listener>> ListenGrpc(const Address& address,
                                                     int threads,
                                                     const Backend& backend);

}  // namespace mien

#endif  // MIEN_SERVER_GRPC_GRPC_LISTENER_H_
