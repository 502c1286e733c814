#include <openssl/hmac.h>

#include <filesystem>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "server/access/certificates.h"
#include "server/access/keyring.h"
#include "server/access/openssl.h"
#include "tests/server/support/tokens.h"
#include "tests/support/matchers.h"
#include "tests/support/process.h"

namespace mien {
namespace {

struct Pair {
  explicit Pair(EVP_PKEY* made)
      : signing(ToPem(PEM_write_bio_PrivateKey, made, nullptr, nullptr, 0,
                      nullptr, nullptr)),
        verifying(ToPem(PEM_write_bio_PUBKEY, made)) {
    EVP_PKEY_free(made);
  }

  std::string signing;
  std::string verifying;
};

Pair Rsa(size_t bits = 2048) {
  return Pair(EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", bits));
}

// As RFC 7515 has it, with no code of the server's.
std::string ByHand(const std::string& algorithm, const std::string& claims,
                   const std::string& secret) {
  const std::string body =
      absl::WebSafeBase64Escape(R"({"typ":"JWT","alg":")" + algorithm + "\"}") +
      "." + absl::WebSafeBase64Escape(claims);
  unsigned char mac[32];
  HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()),
       reinterpret_cast<const unsigned char*>(body.data()), body.size(), mac,
       nullptr);
  return body + "." +
         (algorithm == "none"
              ? ""
              : absl::WebSafeBase64Escape(
                    {reinterpret_cast<char*>(mac), sizeof mac}));
}

absl::StatusOr<Pass> Verify(const std::string& token,
                            const std::string& key = kTestSecret) {
  Keyring keys({WriteTempFile("trusted", key)});
  EXPECT_TRUE(IsOk(keys.Reload()));
  return keys.Verify(token);
}

constexpr char kClaims[] =
    R"({"tenant":"acme","role":"player","sub":"p","rooms":["a","b-*"],"exp":1e11})";

TEST(Token, CarriesTenantRoomsRoleAndExpiry) {
  const absl::StatusOr<Pass> pass =
      Verify(ByHand("HS256", kClaims, kTestSecret));
  ASSERT_TRUE(IsOk(pass));
  const Grant& grant = pass->grant;
  EXPECT_EQ(grant.tenant, "acme");
  EXPECT_EQ(grant.role, Role::kPlayer);
  EXPECT_EQ(grant.player, "p");
  EXPECT_EQ(grant.expires_at, 1e11);
  EXPECT_TRUE(grant.Covers("a") && grant.Covers("b-") && grant.Covers("b-1"));
  EXPECT_FALSE(grant.Covers("aa") || grant.Covers("b") || grant.Covers("*"));
}

TEST(Token, OfAPublicKeyNeedsItsPrivateOne) {
  for (const Pair& pair :
       {Rsa(), Pair(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"))}) {
    EXPECT_TRUE(
        IsOk(Verify(Mint({"acme"}, pair.signing),
                    absl::StrReplaceAll(pair.verifying, {{"\n", "\r\n"}}))));
    EXPECT_FALSE(Verify(Mint({"acme"}, Rsa().signing), pair.verifying).ok());
    // The public key is no secret.
    EXPECT_FALSE(
        Verify(ByHand("HS256", kClaims, pair.verifying), pair.verifying).ok());
    EXPECT_TRUE(
        FailsWith(TokenKey::Parse(pair.verifying)->Sign({}), "cannot sign"));
  }
}

TEST(Token, ThatIsForgedOrIncompleteSaysWhy) {
  const std::string good = ByHand("HS256", kClaims, kTestSecret);
  for (const std::string& forged :
       {ByHand("none", kClaims, ""), ByHand("HS256", kClaims, "another"),
        ByHand("RS256", kClaims, kTestSecret),
        good.substr(0, good.rfind('.') + 1), good + "A",
        good + std::string(1, '\0'), std::string("..")})
    EXPECT_TRUE(FailsWith(Verify(forged), "no key of this server")) << forged;
  const std::tuple<const char*, const char*, const char*> changes[] = {
      {"1e11", "1e9", "expired"},
      {"\"exp\"", "\"iat\"", "\"exp\""},
      {"\"exp\"", "\"nbf\":1e10,\"exp\"", "not valid yet"},
      {"acme", "../acme", "\"tenant\""},
      {"acme", "", "\"tenant\""},
      {"\"player\"", "\"root\"", "\"role\""},
      {"\"sub\"", "\"name\"", "\"sub\""},
      {R"(["a","b-*"])", "\"a\"", "\"rooms\""}};
  for (const auto& [from, to, cause] : changes)
    EXPECT_TRUE(FailsWith(
        Verify(ByHand("HS256", absl::StrReplaceAll(kClaims, {{from, to}}),
                      kTestSecret)),
        cause));
  EXPECT_FALSE(
      Verify(Mint({.tenant = "acme", .relayed = true}))->grant.relayed);
}

TEST(Key, ThatIsWeakOrOfAnotherFormIsRefused) {
  EXPECT_TRUE(FailsWith(TokenKey::Parse("short"), "at least 32 bytes"));
  EXPECT_TRUE(FailsWith(TokenKey::Parse(Rsa(1024).verifying), "2048"));
  EXPECT_TRUE(FailsWith(
      TokenKey::Parse(R"({"keys": [{"kty": "RSA", "n": "0123456789abcdef"}]})"),
      "PEM"));
  EXPECT_TRUE(FailsWith(TokenKey::Parse(NewNodeCertificate().chain),
                        "not a public key"));
  EXPECT_EQ(*TokenKey::FromFile(WriteTempFile(
                "saved", absl::StrCat("\xef\xbb\xbf", kTestSecret, "\r\n"))),
            *TokenKey::Parse(kTestSecret));
}

TEST(Keyring, FollowsItsFolder) {
  std::filesystem::create_directory(TempPath("keys"));
  Keyring keys({TempPath("keys")});
  EXPECT_TRUE(FailsWith(keys.Reload(), "no key"));
  const std::string next = NewSecret();
  WriteTempFile("keys/old", kTestSecret);
  ASSERT_TRUE(IsOk(keys.Reload()));
  const Pass old = keys.Verify(Mint({"acme"})).value();
  EXPECT_FALSE(keys.Verify(Mint({"acme"}, next)).ok());

  WriteTempFile("keys/new", next);
  WriteTempFile("keys/old", "cut");
  EXPECT_TRUE(FailsWith(keys.Reload(), "keys/old"));
  EXPECT_TRUE(IsOk(keys.Verify(Mint({"acme"}, next))));
  EXPECT_FALSE(old.key.expired());

  std::filesystem::remove(TempPath("keys/old"));
  ASSERT_TRUE(IsOk(keys.Reload()));
  EXPECT_TRUE(old.key.expired());
  EXPECT_FALSE(keys.Verify(Mint({"acme"})).ok());
}

TEST(TokenCommand, MakesAKeyOnceAndTokensThatItSigns) {
  const std::string path = TempPath("made.key");
  ASSERT_EQ(Process({"token", "--new-key", path}).Wait(), 0);
  EXPECT_EQ(std::filesystem::status(path).permissions(),
            std::filesystem::perms(0600));
  EXPECT_EQ(Process({"token", "--new-key", path}).Wait(), 1);
  EXPECT_EQ(Process({"token", "--key", path, "--role", "player"}).Wait(), 1);
  EXPECT_EQ(Process({"token", "--key", path, "--tenant", "A/b"}).Wait(), 1);

  Process mint({"token", "--key", path, "--tenant", "acme", "--room", "lobby",
                "--expires-in", "60"});
  Keyring keys({path});
  ASSERT_TRUE(IsOk(keys.Reload()));
  const Grant grant = keys.Verify(mint.WaitForOutput("^(.+)\n")).value().grant;
  EXPECT_EQ(grant.role, Role::kViewer);
  EXPECT_EQ(grant.rooms, std::vector<std::string>{"lobby"});
  EXPECT_LT(*grant.expires_at, UnixNow() + 62);
}

}  // namespace
}  // namespace mien
