#ifndef MIEN_SERVICES_RIG_STORED_RIG_H_
#define MIEN_SERVICES_RIG_STORED_RIG_H_

#include <memory>

#include "absl/status/statusor.h"
#include "mien/v1/stored.pb.h"
#include "services/rig/rig.h"

namespace mien {

v1::StoredRig StoreRig(const Rig& rig);
absl::StatusOr<std::shared_ptr<const Rig>> RestoreRig(
    const v1::StoredRig& stored);

}  // namespace mien

#endif  // MIEN_SERVICES_RIG_STORED_RIG_H_
