#ifndef MIEN_SERVER_CLUSTER_UPSTREAM_H_
#define MIEN_SERVER_CLUSTER_UPSTREAM_H_

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <condition_variable>
#include "absl/container/flat_hash_map.h"
#include "mien/v1/stored.pb.h"
#include "server/access/token_key.h"
#include "server/common/clock.h"
#include "server/rooms/directory.h"

namespace grpc {
class Channel;
}  // namespace grpc

namespace mien {

class Upstream;

// This node's open streams to others. Thread-safe.
class Upstreams {
 public:
  // Cancels those whose node has fallen silent, as a frozen one does, and frees
  // those that are done.
  void Review();
  // Cancels all, opens no more, and waits until none can call back.
  void Stop();

 private:
  friend class Upstream;

  std::vector<std::shared_ptr<Upstream>> All();

  std::mutex mutex_;
  std::condition_variable emptied_;
  absl::flat_hash_map<Upstream*, std::shared_ptr<Upstream>> open_;
  // gRPC 1.51 frees its callback threads' queue with the last channel, and
  // crashes if one of those threads lets go of it.
  std::vector<std::shared_ptr<Upstream>> done_;
  bool stopped_ = false;
};

// Another node, reached over TLS with the certificate and the secret that it
// has put in Redis. Thread-safe.
class RemoteNode final : public Peer,
                         public std::enable_shared_from_this<RemoteNode> {
 public:
  using Listener = std::function<void(v1::ConnectResponse&)>;

  RemoteNode(const v1::StoredNode& record, Upstreams& upstreams);

  std::unique_ptr<Forwarder> Open(const Grant& grant) override {
    return Open(grant, nullptr, nullptr);
  }
  // One of gRPC's threads at a time calls `listen`, before a response's replies
  // are answered, and at last `on_broken`.
  std::unique_ptr<Forwarder> Open(Grant grant, Listener listen,
                                  std::function<void()> on_broken);

  // When it last failed, or turned out not to have a room.
  Duration doubted_at() const { return doubted_at_; }
  void Doubt() { doubted_at_ = SteadyNow(); }

 private:
  Upstreams& upstreams_;
  const absl::StatusOr<TokenKey> key_;
  std::shared_ptr<grpc::Channel> channel_;
  std::atomic<Duration> doubted_at_{};
};

}  // namespace mien

#endif  // MIEN_SERVER_CLUSTER_UPSTREAM_H_
