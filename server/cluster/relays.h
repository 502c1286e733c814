#ifndef MIEN_SERVER_CLUSTER_RELAYS_H_
#define MIEN_SERVER_CLUSTER_RELAYS_H_

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "server/cluster/relay_link.h"

namespace mien {

// Keeps one subscription at its owner for each room that is watched here and
// ticked elsewhere. One thread at a time may use it.
class Relays {
 public:
  struct Owner {
    // Null if the room is, or has just come, here.
    std::shared_ptr<RemoteNode> node;
    uint64_t epoch = 0;
  };
  // Asks the store, and answers on the same thread.
  using Finder = std::function<void(
      const RoomKey&, std::function<void(absl::StatusOr<Owner>)>)>;

  // Any thread may call `on_broken`, after which Review should follow soon.
  Relays(RoomHost& host, Finder find, std::function<void()> on_broken)
      : host_(host), find_(std::move(find)), on_broken_(std::move(on_broken)) {}

  void Want(const RoomKey& room, std::optional<Broadcast::Wants> wants);
  bool Has(const RoomKey& room) const { return relays_.contains(room); }
  // Looks for the owner of each room whose frames have stopped.
  void Review();

 private:
  struct Relay {
    Broadcast::Wants wants;
    Owner owner;
    std::shared_ptr<RelayLink> link;
    bool finding = false;
  };

  void Find(const RoomKey& room, Relay& relay);
  void Follow(const RoomKey& room, Relay& relay, const Owner& owner);

  RoomHost& host_;
  const Finder find_;
  const std::function<void()> on_broken_;
  absl::flat_hash_map<RoomKey, Relay> relays_;
  // By node and tenant.
  std::map<std::pair<RemoteNode*, std::string>, std::weak_ptr<RelayLink>>
      links_;
};

}  // namespace mien

#endif  // MIEN_SERVER_CLUSTER_RELAYS_H_
