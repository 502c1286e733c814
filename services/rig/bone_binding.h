#ifndef MIEN_SERVICES_RIG_BONE_BINDING_H_
#define MIEN_SERVICES_RIG_BONE_BINDING_H_

#include "mien/v1/rig.pb.h"
#include "services/pose/proportions.h"
#include "services/rig/humanoid.h"

namespace mien {

// Adds to `binding` each bone that `proportions` has as present, and the loose
// nodes that have to move along with them.
void BindBones(const Humanoid& body, const Proportions& proportions,
               v1::Binding& binding);

}  // namespace mien

#endif  // MIEN_SERVICES_RIG_BONE_BINDING_H_
