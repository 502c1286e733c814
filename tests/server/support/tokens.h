#ifndef MIEN_TESTS_SERVER_SUPPORT_TOKENS_H_
#define MIEN_TESTS_SERVER_SUPPORT_TOKENS_H_

#include <string>

#include "server/access/token_key.h"
#include "tests/support/test_data.h"

namespace mien {

inline constexpr char kTestSecret[] = "a secret that is long enough for HS256";

inline std::string TestKeyFile() {
  return WriteTempFile("test.key", kTestSecret);
}

// It is valid for a day, unless the grant says otherwise.
inline std::string Mint(Grant grant, const std::string& key = kTestSecret) {
  if (!grant.expires_at) grant.expires_at = UnixNow() + 86'400;
  return TokenKey::Parse(key).value().Sign(grant).value();
}

}  // namespace mien

#endif  // MIEN_TESTS_SERVER_SUPPORT_TOKENS_H_
