#include "grpcpp/channel.h"
#include "grpcpp/client_context.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/support/sync_stream.h"
#include "tests/server/support/wire.h"

namespace mien {
namespace {

class GrpcWire final : public Wire {
 public:
  GrpcWire(const std::string& address, const std::string& path,
           const std::string& token)
      : path_(path) {
    grpc::ChannelArguments arguments;
    // A connection of its own, whose window stays small if it stops reading.
    arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
    arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    channel_ = grpc::CreateCustomChannel(
        address, grpc::InsecureChannelCredentials(), arguments);
    context_.set_deadline(std::chrono::system_clock::now() +
                          std::chrono::seconds(120));
    if (!token.empty())
      context_.AddMetadata("authorization", "Bearer " + token);
    using grpc::internal::RpcMethod;
    stream_.reset(
        grpc::internal::ClientReaderWriterFactory<
            grpc::ByteBuffer,
            grpc::ByteBuffer>::Create(channel_.get(),
                                      RpcMethod(path_.c_str(),
                                                RpcMethod::BIDI_STREAMING),
                                      &context_));
  }
  ~GrpcWire() override { context_.TryCancel(); }

  void Write(const std::string& message) override {
    const grpc::Slice slice(message);
    stream_->Write(grpc::ByteBuffer(&slice, 1));
  }

  std::optional<std::string> Read() override {
    grpc::ByteBuffer buffer;
    grpc::Slice slice;
    if (!stream_->Read(&buffer) || !buffer.DumpToSingleSlice(&slice).ok())
      return std::nullopt;
    return std::string(slice.begin(), slice.end());
  }

  absl::Status Finish() override {
    stream_->WritesDone();
    while (Read()) {
    }
    const grpc::Status status = stream_->Finish();
    return {static_cast<absl::StatusCode>(status.error_code()),
            status.error_message()};
  }

 private:
  const std::string path_;
  std::shared_ptr<grpc::Channel> channel_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>>
      stream_;
};

}  // namespace

std::unique_ptr<Wire> OpenGrpc(const std::string& address,
                               const std::string& path,
                               const std::string& token) {
  return std::make_unique<GrpcWire>(address, path, token);
}

}  // namespace mien
