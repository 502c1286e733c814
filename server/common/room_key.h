#ifndef MIEN_SERVER_COMMON_ROOM_KEY_H_
#define MIEN_SERVER_COMMON_ROOM_KEY_H_

#include <string>
#include <utility>

namespace mien {

// Tenants name their rooms as they please, so only the pair is unique.
struct RoomKey {
  // A tenant's name has no slash.
  std::string ToString() const { return tenant + "/" + id; }
  static RoomKey FromString(const std::string& text) {
    const size_t slash = text.find('/');
    return {text.substr(0, slash), text.substr(slash + 1)};
  }

  bool operator==(const RoomKey&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const RoomKey& key) {
    return Hash::combine(std::move(hash), key.tenant, key.id);
  }

  std::string tenant;
  std::string id;
};

}  // namespace mien

#endif  // MIEN_SERVER_COMMON_ROOM_KEY_H_
