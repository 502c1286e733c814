#include "server/http/site_policy.h"

#include <arpa/inet.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace mien {
namespace {

std::string WithoutPort(const std::string& authority) {
  const size_t last = authority.find_last_not_of("0123456789");
  const bool has_port = last != std::string::npos && authority[last] == ':';
  return absl::AsciiStrToLower(has_port ? authority.substr(0, last)
                                        : authority);
}

// What follows the scheme. Empty if `origin` is not an origin.
std::string Authority(const std::string& origin) {
  const size_t scheme_end = origin.find("://");
  if (scheme_end == std::string::npos) return "";
  const std::string authority = origin.substr(scheme_end + 3);
  return authority.find_first_of("/*, ") == std::string::npos ? authority : "";
}

// As browsers write it: in lower case, with no default port and no slash.
std::string CanonicalOrigin(const std::string& origin) {
  const std::string lower =
      absl::AsciiStrToLower(absl::StripSuffix(origin, "/"));
  return std::string(absl::StripSuffix(
      lower, absl::StartsWith(lower, "https:") ? ":443" : ":80"));
}

bool IsLoopback(const std::string& name) {
  in_addr ip{};
  return name == "localhost" || name == "[::1]" ||
         (inet_pton(AF_INET, name.c_str(), &ip) == 1 &&
          ntohl(ip.s_addr) >> 24 == IN_LOOPBACKNET);
}

bool Contains(const std::vector<std::string>& list, const std::string& item) {
  return std::ranges::find(list, item) != list.end();
}

}  // namespace

absl::StatusOr<SitePolicy> SitePolicy::Create(
    const std::vector<std::string>& hosts,
    const std::vector<std::string>& origins) {
  SitePolicy policy;
  for (const std::string& host : hosts) {
    if (host.empty() || host.find_first_of("/*, ") != std::string::npos) {
      return absl::InvalidArgumentError(
          absl::StrCat("--allow-host: \"", host,
                       "\" is not one host name, such as example.com"));
    }
    policy.hosts_.push_back(WithoutPort(host));
  }
  for (const std::string& origin : origins) {
    policy.origins_.push_back(CanonicalOrigin(origin));
    if (Authority(policy.origins_.back()).empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat("--allow-origin: \"", origin,
                       "\" is not one origin, such as https://example.com"));
    }
  }
  return policy;
}

absl::Status SitePolicy::Check(const std::string& host,
                               const std::string& origin) const {
  const std::string name = WithoutPort(host);
  if (!IsLoopback(name) && !Contains(hosts_, name)) {
    return absl::PermissionDeniedError(
        absl::StrCat("Host \"", host,
                     "\" is not allowed; the server's --allow-host adds one"));
  }
  const std::string authority = Authority(origin);
  if (origin.empty() || absl::EqualsIgnoreCase(authority, host) ||
      IsLoopback(WithoutPort(authority)) ||
      Contains(origins_, CanonicalOrigin(origin))) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError(
      absl::StrCat("Origin \"", origin,
                   "\" is not allowed; the server's --allow-origin adds one"));
}

}  // namespace mien
