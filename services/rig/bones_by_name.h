#ifndef MIEN_SERVICES_RIG_BONES_BY_NAME_H_
#define MIEN_SERVICES_RIG_BONES_BY_NAME_H_

#include "services/rig/rest_skeleton.h"

namespace mien {

// The bones that the nodes' names tell of, which may be none.
BoneMap FindBonesByName(const RestSkeleton& skeleton);

}  // namespace mien

#endif  // MIEN_SERVICES_RIG_BONES_BY_NAME_H_
