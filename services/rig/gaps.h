#ifndef MIEN_SERVICES_RIG_GAPS_H_
#define MIEN_SERVICES_RIG_GAPS_H_

#include "mien/v1/rig.pb.h"
#include "services/pose/proportions.h"
#include "services/rig/face_binding.h"
#include "services/rig/humanoid.h"

namespace mien {

// Adds to `binding` what the rig lacks, and what that costs.
void ListGaps(const Humanoid& body, const Proportions& proportions,
              const FacePlan& face, v1::Binding& binding);

}  // namespace mien

#endif  // MIEN_SERVICES_RIG_GAPS_H_
