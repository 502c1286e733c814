#ifndef MIEN_SERVICES_PROFILE_PROFILE_H_
#define MIEN_SERVICES_PROFILE_PROFILE_H_

#include "mien/v1/profile.pb.h"

namespace mien {

// Every field at its declared default.
const v1::Profile& DefaultProfile();

}  // namespace mien

#endif  // MIEN_SERVICES_PROFILE_PROFILE_H_
