#include "server/common/quota.h"

#include "absl/strings/str_cat.h"

namespace mien {

absl::Status Quota::Check(const std::string& tenant) const {
  const std::lock_guard lock(mutex_);
  if (total_ >= limit_) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "the server already has its limit of ", limit_, " ", what_));
  }
  const int share = (limit_ + 1) / 2;
  const auto found = by_tenant_.find(tenant);
  if (tenant.empty() || found == by_tenant_.end() || found->second < share)
    return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("the tenant already has its limit of ", share, " ", what_,
                   " on this server"));
}

void Quota::Add(const std::string& tenant, int change) {
  const std::lock_guard lock(mutex_);
  total_ += change;
  by_tenant_[tenant] += change;
  if (by_tenant_[tenant] == 0) by_tenant_.erase(tenant);
}

absl::Status Quota::Take(const std::string& tenant) {
  const std::lock_guard lock(mutex_);
  absl::Status status = Check(tenant);
  if (status.ok()) Add(tenant, 1);
  return status;
}

}  // namespace mien
