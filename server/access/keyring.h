#ifndef MIEN_SERVER_ACCESS_KEYRING_H_
#define MIEN_SERVER_ACCESS_KEYRING_H_

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/access/grant.h"
#include "server/access/token_key.h"

namespace mien {

// A token that has been verified.
struct Pass {
  Grant grant;
  // It expires when the key that signed the token is withdrawn.
  std::weak_ptr<const TokenKey> key;
};

// The keys that a server trusts. Thread-safe.
class Keyring {
 public:
  // Each path is a key's file, or a folder of them. With none, anyone may do
  // anything.
  explicit Keyring(std::vector<std::string> paths);

  // Reads the files again. A key that cannot be read stays as it was.
  absl::Status Reload();

  bool needs_tokens() const { return !paths_.empty(); }
  // It can take a millisecond for each key.
  absl::StatusOr<Pass> Verify(const std::string& token) const;

  // Made for this process alone. Other nodes sign their tokens with it.
  const std::string& node_secret() const { return node_secret_; }

 private:
  using Keys =
      std::vector<std::pair<std::string, std::shared_ptr<const TokenKey>>>;

  Keys keys() const;

  const std::vector<std::string> paths_;
  const std::string node_secret_ = NewSecret();
  const std::shared_ptr<const TokenKey> node_key_;
  mutable std::mutex mutex_;
  // With their files.
  Keys keys_;
};

// What follows "Bearer" in an Authorization header.
std::string BearerToken(const std::string& authorization);

}  // namespace mien

#endif  // MIEN_SERVER_ACCESS_KEYRING_H_
