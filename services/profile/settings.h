#ifndef MIEN_SERVICES_PROFILE_SETTINGS_H_
#define MIEN_SERVICES_PROFILE_SETTINGS_H_

#include "mien/v1/profile.pb.h"
#include "mien/v1/setting.pb.h"

namespace mien {

// Every declared field with its value in `profile`, and the presets' names.
v1::Settings ListSettings(const v1::Profile& profile);

}  // namespace mien

#endif  // MIEN_SERVICES_PROFILE_SETTINGS_H_
