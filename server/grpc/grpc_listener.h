#ifndef MIEN_SERVER_GRPC_GRPC_LISTENER_H_
#define MIEN_SERVER_GRPC_GRPC_LISTENER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "server/access/certificates.h"
#include "server/common/listener.h"

namespace mien {

struct Backend;

// With neither there is no TLS. Both must outlive the listener.
struct GrpcTls {
  const CertificateFiles* files = nullptr;
  const Certificate* fixed = nullptr;
};

// Serves MienService, health and reflection.
absl::StatusOr<std::unique_ptr<Listener>> ListenGrpc(const Address& address,
                                                     int threads, GrpcTls tls,
                                                     Backend& backend);

}  // namespace mien

#endif  // MIEN_SERVER_GRPC_GRPC_LISTENER_H_
