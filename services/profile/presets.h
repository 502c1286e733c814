#ifndef MIEN_SERVICES_PROFILE_PRESETS_H_
#define MIEN_SERVICES_PROFILE_PRESETS_H_

#include <string>
#include <vector>

#include "google/protobuf/struct.pb.h"

namespace mien {

// A personality: where it differs from the defaults.
struct Preset {
  std::string name;
  google::protobuf::Struct values;
};

// Ignores case. Null if there is none.
const Preset* FindPreset(const std::string& name);
std::vector<std::string> PresetNames();

}  // namespace mien

#endif  // MIEN_SERVICES_PROFILE_PRESETS_H_
