#include "services/rig/bones_by_shape.h"

namespace mien {
BoneMap FindBonesByShape(const RestSkeleton&) { return {}; }
}  // namespace mien
