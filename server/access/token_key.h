#ifndef MIEN_SERVER_ACCESS_TOKEN_KEY_H_
#define MIEN_SERVER_ACCESS_TOKEN_KEY_H_

#include <string>

#include "absl/status/statusor.h"
#include "server/access/grant.h"

namespace mien {

inline constexpr size_t kMaxTokenBytes = 8 << 10;

// 256 random bits, in hexadecimal.
std::string NewSecret();

// A key for JSON Web Tokens. The key alone decides the algorithm: HS256 for a
// secret, RS256 for RSA, and ES256 for P-256.
class TokenKey {
 public:
  // `text` is a secret of at least 32 bytes, or a public or private key in PEM.
  static absl::StatusOr<TokenKey> Parse(const std::string& text);
  static absl::StatusOr<TokenKey> FromFile(const std::string& path);

  absl::StatusOr<std::string> Sign(const Grant& grant) const;
  // The claims as JSON, if this key has signed the token.
  std::optional<std::string> Open(const std::string& token) const;

  bool operator==(const TokenKey&) const = default;

 private:
  int algorithm_ = 0;
  std::string verifying_;
  // Empty for a public key.
  std::string signing_;
};

}  // namespace mien

#endif  // MIEN_SERVER_ACCESS_TOKEN_KEY_H_
