#include "server/cluster/relays.h"

namespace mien {
namespace {

constexpr std::chrono::milliseconds kStall(700);

}  // namespace

void Relays::Want(const RoomKey& room, std::optional<Broadcast::Wants> wants) {
  if (!wants) {
    const auto relay = relays_.extract(room);
    if (relay && relay.mapped().link) relay.mapped().link->Unsubscribe(room.id);
    return;
  }
  Relay& relay = relays_[room];
  relay.wants = *wants;
  relay.link ? relay.link->Subscribe(room.id, *wants) : Find(room, relay);
}

void Relays::Review() {
  std::erase_if(links_,
                [](const auto& entry) { return entry.second.expired(); });
  const Duration now = SteadyNow();
  for (auto& [room, relay] : relays_) {
    if (relay.link && !relay.link->broken()) {
      const RelayLink::Health health = relay.link->HealthOf(room.id);
      // With a higher epoch, that node is itself only relaying the room.
      if (!health.refused && now - health.heard_at < kStall &&
          health.epoch <= relay.owner.epoch)
        continue;
    }
    Find(room, relay);
  }
}

void Relays::Find(const RoomKey& room, Relay& relay) {
  if (std::exchange(relay.finding, true)) return;
  find_(room, [this, room](const absl::StatusOr<Owner>& owner) {
    const auto found = relays_.find(room);
    if (found == relays_.end()) return;
    found->second.finding = false;
    if (owner.ok() && owner->node) Follow(room, found->second, *owner);
  });
}

void Relays::Follow(const RoomKey& room, Relay& relay, const Owner& owner) {
  relay.owner = owner;
  std::weak_ptr<RelayLink>& shared = links_[{owner.node.get(), room.tenant}];
  std::shared_ptr<RelayLink> link = shared.lock();
  if (!link || link->broken()) {
    shared = link = std::make_shared<RelayLink>(room.tenant, host_);
    // A node that is down fails at once, so only a link that worked is urgent.
    const bool first = !relay.link || !relay.link->broken();
    link->Open(*owner.node, first ? on_broken_ : nullptr);
  }
  if (link == relay.link && !link->HealthOf(room.id).refused) return;
  if (relay.link && link != relay.link) relay.link->Unsubscribe(room.id);
  relay.link = std::move(link);
  relay.link->Subscribe(room.id, relay.wants);
}

}  // namespace mien
