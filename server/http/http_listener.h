#ifndef MIEN_SERVER_HTTP_HTTP_LISTENER_H_
#define MIEN_SERVER_HTTP_HTTP_LISTENER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "server/access/certificates.h"
#include "server/common/listener.h"
#include "server/http/site_policy.h"

namespace mien {

struct Backend;

// Serves the routes, and sessions over WebSocket. `tls` may be null, and
// must outlive the listener.
absl::StatusOr<std::unique_ptr<Listener>> ListenHttp(
    const Address& address, int threads, SitePolicy sites,
    const CertificateFiles* tls, Backend& backend);

}  // namespace mien

#endif  // MIEN_SERVER_HTTP_HTTP_LISTENER_H_
