#ifndef MIEN_SERVER_HTTP_SITE_POLICY_H_
#define MIEN_SERVER_HTTP_SITE_POLICY_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace mien {

// Keeps other sites' pages from reaching the server through a visitor's
// browser: directly, which shows in Origin, or by pointing a name of their own
// at it, which shows in Host.
class SitePolicy {
 public:
  // Allows these, in any letter case, besides the loopback names and a page's
  // own origin. A host is allowed on every port.
  static absl::StatusOr<SitePolicy> Create(
      const std::vector<std::string>& hosts,
      const std::vector<std::string>& origins);

  // `origin` is empty for a request without that header.
  absl::Status Check(const std::string& host, const std::string& origin) const;

 private:
  std::vector<std::string> hosts_;
  std::vector<std::string> origins_;
};

}  // namespace mien

#endif  // MIEN_SERVER_HTTP_SITE_POLICY_H_
