#include "server/grpc/grpc_listener.h"

#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

#include "grpc/support/log.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/security/tls_certificate_provider.h"
#include "grpcpp/security/tls_credentials_options.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/async_stream.h"
#include "grpcpp/version_info.h"
#include "server/common/log.h"
#include "server/grpc/health.h"
#include "server/grpc/queue_loop.h"
#include "server/session/backend.h"
#include "server/session/connection.h"

namespace mien {
namespace {

constexpr std::chrono::milliseconds kClosingTime{500};
constexpr int kKeepaliveMs = 30'000;
constexpr int kLeastClientPingMs = 1'000;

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

std::vector<RawMethod> MienMethods(Backend& backend) {
  const auto session = [&](Method method) {
    return [method, &backend](std::string token, Loop& loop, Link& link) {
      return NewSession(method, std::move(token), backend, loop, link);
    };
  };
  return {{"/mien.v1.MienService/Connect", session(Method::kConnect)},
          {"/mien.v1.MienService/Send", session(Method::kSend)},
          {"/mien.v1.MienService/Watch", session(Method::kWatch)},
          {"/mien.v1.MienService/Bind", session(Method::kBind)},
          {"/mien.v1.MienService/ListRooms", session(Method::kListRooms)},
          {"/mien.v1.MienService/InspectRoom", session(Method::kInspectRoom)},
          {"/mien.v1.MienService/CloseRoom", session(Method::kCloseRoom)}};
}

std::vector<RawMethod> HealthMethods(const Backend& backend) {
  const auto call = [&](bool watch) {
    return [watch, &backend](const std::string&, Loop& loop, Link& link) {
      return NewHealthCall(
          watch, [&backend] { return backend.ready(); }, loop, link);
    };
  };
  return {{"/grpc.health.v1.Health/Check", call(false)},
          {"/grpc.health.v1.Health/Watch", call(true)}};
}

std::shared_ptr<grpc::ServerCredentials> Credentials(GrpcTls tls) {
  if (tls.fixed) {
    grpc::SslServerCredentialsOptions options;
    options.pem_key_cert_pairs.push_back({tls.fixed->key, tls.fixed->chain});
    return grpc::SslServerCredentials(options);
  }
  if (!tls.files) return grpc::InsecureServerCredentials();
  constexpr unsigned kRereadS = 1;
  grpc::experimental::TlsServerCredentialsOptions options(
      std::make_shared<grpc::experimental::FileWatcherCertificateProvider>(
          tls.files->key_path(), tls.files->chain_path(), kRereadS));
  options.watch_identity_key_cert_pairs();
  return grpc::experimental::TlsServerCredentials(options);
}

grpc::Slice Share(const Piece& piece) {
  return {const_cast<char*>(piece->data()), piece->size(),
          [](void* owner) { delete static_cast<Piece*>(owner); },
          new Piece(piece)};
}

// One call. It deletes itself when its last operation completes.
class Call final : public Link {
 public:
  // Waits for the next call of the method with this index.
  static void Await(int method, RawService& service, Backend& backend,
                    QueueLoop& loop) {
    Call* call = new Call(method, service, backend, loop);
    loop.CountCalls(1);
    // This one completes only for a call that starts.
    call->context_.AsyncNotifyWhenDone(&call->on_done_);
    service.RequestAsyncBidiStreaming(method, &call->context_, &call->stream_,
                                      loop.queue(), loop.queue(),
                                      call->Pending(call->on_start_));
  }

  void Read() override { stream_.Read(&received_, Pending(on_read_)); }

  void Write(std::span<const Piece> pieces) override {
    for (const Piece& piece : pieces) slices_.push_back(Share(piece));
    const grpc::ByteBuffer message(slices_.data(), slices_.size());
    slices_.clear();
    writing_ = true;
    stream_.Write(message, Pending(on_written_));
  }

  void Close(const absl::Status& status) override {
    // The status waits behind a write, which a client that is given up on would
    // never take.
    if (absl::IsCancelled(status) ||
        (writing_ && absl::IsDeadlineExceeded(status))) {
      return context_.TryCancel();
    }
    status_.emplace(static_cast<grpc::StatusCode>(status.code()),
                    std::string(status.message()));
    if (!writing_) stream_.Finish(*status_, Pending(on_finished_));
  }

 private:
  Call(int method, RawService& service, Backend& backend, QueueLoop& loop)
      : method_(method), service_(service), backend_(backend), loop_(loop) {}

  Completion* Pending(Completion& completion) {
    ++pending_;
    return &completion;
  }

  Completion Handler(void (Call::*handler)(bool)) {
    return [this, handler](bool ok) {
      if (handler) (this->*handler)(ok);
      Release();
    };
  }

  void Release() {
    if (--pending_ > 0) return;
    QueueLoop& loop = loop_;
    delete this;
    loop.CountCalls(-1);
  }

  void OnStart(bool ok) {
    if (!ok) return;
    Await(method_, service_, backend_, loop_);
    if (done_) return;
    Pending(on_done_);
    const auto& metadata = context_.client_metadata();
    const auto header = metadata.find("authorization");
    session_ = service_.methods()[method_].connect(
        header == metadata.end()
            ? ""
            : BearerToken({header->second.data(), header->second.size()}),
        loop_, *this);
    session_->Start();
  }

  void OnRead(bool ok) {
    if (!ok) return session_->OnReadsDone();
    const size_t size = received_.Length();
    std::vector<grpc::Slice> slices;
    static_cast<void>(received_.Dump(&slices));
    received_.Clear();
    std::string bytes;
    for (const grpc::Slice& slice : slices) {
      if (bytes.size() > backend_.limits.message_bytes) break;
      bytes.append(reinterpret_cast<const char*>(slice.begin()), slice.size());
    }
    session_->OnMessage(std::move(bytes), size);
  }

  void OnWritten(bool ok) {
    writing_ = false;
    if (!ok) return EndSession();
    if (status_) return stream_.Finish(*status_, Pending(on_finished_));
    session_->OnWritten();
  }

  // It can overtake OnStart, for a call that was cancelled at once.
  void OnDone() {
    done_ = true;
    if (!session_) return;
    EndSession();
    Release();
  }

  void EndSession() { session_->End(absl::CancelledError("the call ended")); }

  const int method_;
  RawService& service_;
  Backend& backend_;
  QueueLoop& loop_;
  grpc::ServerContext context_;
  grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer> stream_{
      &context_};
  std::shared_ptr<Connection> session_;
  grpc::ByteBuffer received_;
  std::vector<grpc::Slice> slices_;
  int pending_ = 0;
  bool writing_ = false;
  bool done_ = false;
  // Set once the session has closed the call.
  std::optional<grpc::Status> status_;
  Completion on_start_ = Handler(&Call::OnStart);
  Completion on_read_ = Handler(&Call::OnRead);
  Completion on_written_ = Handler(&Call::OnWritten);
  Completion on_finished_ = Handler(nullptr);
  Completion on_done_ = [this](bool) { OnDone(); };
};

class GrpcListener final : public Listener {
 public:
  bool Start(const Address& address, int threads, GrpcTls tls,
             Backend& backend) {
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
#if GRPC_CPP_VERSION_MINOR < 65
    // Later releases log through Abseil.
    gpr_set_log_function([](gpr_log_func_args* line) {
      LogWarning("grpc", {{"message", line->message}});
    });
#endif
    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(address.ToString(), Credentials(tls), &port);
    builder.SetMaxReceiveMessageSize(backend.limits.grpc_message_bytes);
    // Otherwise a second server would share the port, and split the rooms.
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMs);
    builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS,
                               Milliseconds(backend.limits.peer_timeout));
    builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
    // A connection that makes no call is not counted as a stream, so it must
    // go.
    builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS,
                               Milliseconds(backend.limits.authentication));
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS,
                               Milliseconds(backend.limits.peer_timeout));
    builder.AddChannelArgument(
        GRPC_ARG_MAX_METADATA_SIZE,
        static_cast<int>(backend.limits.http_header_bytes));
    builder.AddChannelArgument(
        GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
        kLeastClientPingMs);
    builder.RegisterService(&services_.emplace_back(MienMethods(backend)));
    builder.RegisterService(&services_.emplace_back(HealthMethods(backend)));
    for (int i = 0; i < threads; ++i)
      loops_.emplace_back(builder.AddCompletionQueue());
    server_ = builder.BuildAndStart();
    if (!server_) return false;
    address_ = {address.ip, static_cast<uint16_t>(port)};
    for (QueueLoop& loop : loops_) {
      for (RawService& service : services_) {
        for (size_t i = 0; i < service.methods().size(); ++i) {
          Call::Await(i, service, backend, loop);
        }
      }
      loop.Start();
    }
    return true;
  }

  Address address() const override { return address_; }

  void Stop() override {
    for (QueueLoop& loop : loops_) loop.Post([&loop] { loop.Close(); });
    server_->Shutdown(std::chrono::system_clock::now() + kClosingTime);
    for (QueueLoop& loop : loops_) loop.Stop();
  }

 private:
  std::deque<RawService> services_;
  std::deque<QueueLoop> loops_;
  std::unique_ptr<grpc::Server> server_;
  Address address_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Listener>> ListenGrpc(const Address& address,
                                                     int threads, GrpcTls tls,
                                                     Backend& backend) {
  auto listener = std::make_unique<GrpcListener>();
  if (!listener->Start(address, threads, tls, backend)) {
    return absl::UnavailableError(absl::StrCat(
        "cannot listen for gRPC on ", address.ToString(),
        ": the port is in use, or this process may not bind the address"));
  }
  return listener;
}

}  // namespace mien
