#include "server/grpc/health.h"

#include <utility>

#include "server/grpc/health.pb.h"

namespace mien {
namespace {

using grpc::health::v1::HealthCheckRequest;
using grpc::health::v1::HealthCheckResponse;

// A server is healthy for as long as it answers, so a watch gets one message,
// and ends when the server stops.
class HealthCall final : public Connection,
                         public std::enable_shared_from_this<HealthCall> {
 public:
  HealthCall(bool watch, Loop& loop, Link& link)
      : watch_(watch), loop_(loop), link_(&link) {}

  void Start() override {
    loop_.Add(shared_from_this());
    if (link_) link_->Read();
  }

  void OnMessage(std::string bytes, size_t) override {
    HealthCheckRequest request;
    const bool known = request.ParseFromString(bytes) &&
                       (request.service().empty() ||
                        request.service() == "mien.v1.MienService");
    if (!known && !watch_)
      End(absl::NotFoundError("service: there is no such service"));
    if (!link_) return;
    HealthCheckResponse response;
    response.set_status(known ? HealthCheckResponse::SERVING
                              : HealthCheckResponse::SERVICE_UNKNOWN);
    response_ = ToPiece(response);
    link_->Write({&response_, 1});
  }

  void OnReadsDone() override {
    End(absl::InvalidArgumentError("the call has no request"));
  }
  void OnWritten() override {
    if (!watch_) End(absl::OkStatus());
  }
  void OnPulse() override {}

  void End(const absl::Status& status) override {
    if (!link_) return;
    loop_.Remove(shared_from_this());
    std::exchange(link_, nullptr)->Close(status);
  }

 private:
  const bool watch_;
  Loop& loop_;
  Link* link_;
  Piece response_;
};

}  // namespace

std::shared_ptr<Connection> NewHealthCall(bool watch, Loop& loop, Link& link) {
  return std::make_shared<HealthCall>(watch, loop, link);
}

}  // namespace mien
