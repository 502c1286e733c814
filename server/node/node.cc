#include "server/node/node.h"

#include <algorithm>
#include <utility>

#include "absl/memory/memory.h"
#include "proto/codec/status_macros.h"
#include "server/grpc/grpc_listener.h"
#include "server/http/http_listener.h"
#include "server/session/loader.h"
#include "server/session/speech_desks.h"
#include "services/assets/avatar/asset_folder.h"
#include "services/assets/motion/set_library.h"

namespace mien {
namespace {

// A session has one task there at a time, so it cannot take both.
constexpr int kLoaderThreads = 2;

}  // namespace

Node::Node(const NodeOptions& options)
    : assets_(std::make_unique<AssetFolder>(options.assets)),
      sets_(std::make_unique<SetLibrary>(*assets_)),
      loader_(std::make_unique<Loader>(kLoaderThreads)),
      speech_(std::make_unique<SpeechDesks>(options.rooms.limits,
                                            options.rooms.clock)),
      rooms_(std::make_unique<RoomHost>(options.rooms)),
      backend_(std::make_unique<Backend>(options.rooms.limits,
                                         options.rooms.clock, *rooms_, *assets_,
                                         *sets_, *loader_, *speech_)) {}

absl::StatusOr<std::unique_ptr<Node>> Node::Start(const NodeOptions& options) {
  MIEN_ASSIGN_OR_RETURN(const Address grpc,
                        ResolveAddress(options.grpc_address));
  MIEN_ASSIGN_OR_RETURN(const Address http,
                        ResolveAddress(options.http_address));
  // The address that was asked for, and the one that is printed, both work.
  std::vector<std::string> hosts = options.allowed_hosts;
  hosts.insert(hosts.end(), {options.http_address, http.ToString()});
  MIEN_ASSIGN_OR_RETURN(AccessPolicy access,
                        AccessPolicy::Create(hosts, options.allowed_origins));

  auto node = absl::WrapUnique(new Node(options));
  const int threads = std::max(1, options.rooms.workers / 2);
  MIEN_ASSIGN_OR_RETURN(
      node->http_,
      ListenHttp(http, threads, std::move(access), *node->backend_));
  MIEN_ASSIGN_OR_RETURN(node->grpc_,
                        ListenGrpc(grpc, threads, *node->backend_));
  return node;
}

Node::~Node() {
  // Loops post to the loader and the workers, and those post back, so all stop
  // before any loop is destroyed.
  if (http_) http_->Stop();
  if (grpc_) grpc_->Stop();
  loader_->Stop();
  speech_->Stop();
  rooms_.reset();
}

}  // namespace mien
