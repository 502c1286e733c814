#ifndef MIEN_SERVICES_RIG_RIG_H_
#define MIEN_SERVICES_RIG_RIG_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "mien/v1/rig.pb.h"
#include "services/pose/proportions.h"

namespace mien {

// A bound skeleton: what the engine and what clients need of it.
struct Rig {
  Proportions proportions;
  // The binding, and an id that is the same for equal bindings.
  v1::Rig message;
};

// Errors name the field and the cause, or the bones that are missing.
absl::StatusOr<Rig> BindRig(const v1::Skeleton& skeleton,
                            const v1::RigMapping& mapping);

// Every bone and face channel under its own name, on StandardProportions().
std::shared_ptr<const Rig> StandardRig();

}  // namespace mien

#endif  // MIEN_SERVICES_RIG_RIG_H_
