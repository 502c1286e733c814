#ifndef MIEN_SERVER_HTTP_HTTP_LISTENER_H_
#define MIEN_SERVER_HTTP_HTTP_LISTENER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "server/common/listener.h"
#include "server/http/access.h"
#include "server/session/backend.h"

namespace mien {

// Serves the routes, and sessions over WebSocket.
absl::StatusOr<std::unique_ptr<Listener>> ListenHttp(const Address& address,
                                                     int threads,
                                                     AccessPolicy access,
                                                     const Backend& backend);

}  // namespace mien

#endif  // MIEN_SERVER_HTTP_HTTP_LISTENER_H_
