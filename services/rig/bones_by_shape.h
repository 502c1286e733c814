#ifndef MIEN_SERVICES_RIG_BONES_BY_SHAPE_H_
#define MIEN_SERVICES_RIG_BONES_BY_SHAPE_H_

#include "services/rig/rest_skeleton.h"

namespace mien {

// The bones of a body with two legs, two arms and a head, found with no help
// from names. Empty for any other shape.
BoneMap FindBonesByShape(const RestSkeleton& skeleton);

}  // namespace mien

#endif  // MIEN_SERVICES_RIG_BONES_BY_SHAPE_H_
