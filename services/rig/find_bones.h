#ifndef MIEN_SERVICES_RIG_FIND_BONES_H_
#define MIEN_SERVICES_RIG_FIND_BONES_H_

#include "absl/status/statusor.h"
#include "mien/v1/rig.pb.h"
#include "services/rig/rest_skeleton.h"

namespace mien {

// The bones by a VRM's table, else by names, else by shape, and then as
// `mapping` says. Fails unless they make a humanoid that can be posed.
absl::StatusOr<BoneMap> FindBones(const v1::Skeleton& message,
                                  const RestSkeleton& skeleton,
                                  const v1::RigMapping& mapping);

// Refuses a node that a scale of zero, or a huge transform, leaves unusable.
absl::Status CheckPosable(const RestSkeleton& skeleton, int node);

}  // namespace mien

#endif  // MIEN_SERVICES_RIG_FIND_BONES_H_
