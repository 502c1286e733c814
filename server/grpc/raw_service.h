#ifndef MIEN_SERVER_GRPC_RAW_SERVICE_H_
#define MIEN_SERVER_GRPC_RAW_SERVICE_H_

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "grpcpp/impl/service_type.h"
#include "server/session/loop.h"

namespace mien {

struct RawMethod {
  const char* path;
  std::function<std::shared_ptr<Connection>(std::string token, Loop&, Link&)>
      connect;
};

// On the wire a unary call is a stream of one message each way, so every method
// is served as a stream of bytes, by the same code.
class RawService final : public grpc::Service {
 public:
  explicit RawService(std::vector<RawMethod> methods)
      : methods_(std::move(methods)) {
    for (size_t i = 0; i < methods_.size(); ++i) {
      AddMethod(new grpc::internal::RpcServiceMethod(
          methods_[i].path, grpc::internal::RpcMethod::BIDI_STREAMING,
          nullptr));
      MarkMethodRaw(i);
    }
  }

  const std::vector<RawMethod>& methods() const { return methods_; }
  using grpc::Service::RequestAsyncBidiStreaming;

 private:
  const std::vector<RawMethod> methods_;
};

}  // namespace mien

#endif  // MIEN_SERVER_GRPC_RAW_SERVICE_H_
