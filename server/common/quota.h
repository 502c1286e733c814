#ifndef MIEN_SERVER_COMMON_QUOTA_H_
#define MIEN_SERVER_COMMON_QUOTA_H_

#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"

namespace mien {

// Counts something that a server has a limited number of. A tenant may have
// half of them, so that none can keep the others out. Thread-safe.
class Quota {
 public:
  // `what` is a plural.
  Quota(int limit, const char* what) : limit_(limit), what_(what) {}

  // Without keys there is one tenant, the empty one, which may have all.
  absl::Status Check(const std::string& tenant) const;
  void Add(const std::string& tenant, int change);
  // Both at once.
  absl::Status Take(const std::string& tenant);

 private:
  const int limit_;
  const char* const what_;
  mutable std::recursive_mutex mutex_;
  int total_ = 0;
  absl::flat_hash_map<std::string, int> by_tenant_;
};

}  // namespace mien

#endif  // MIEN_SERVER_COMMON_QUOTA_H_
