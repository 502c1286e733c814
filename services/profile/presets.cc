#include "services/profile/presets.h"

#include <utility>

#include "absl/strings/match.h"
#include "google/protobuf/util/json_util.h"

namespace mien {
namespace {

constexpr std::pair<const char*, const char*> kPresets[] = {
    {"Default", "{}"},
    {"Confident", R"({"attention": {"fadeS": 9}})"},
    {"Warm", R"({"attention": {"fadeS": 5}})"},
};

const std::vector<Preset>& Presets() {
  static const auto* const presets = [] {
    auto* parsed = new std::vector<Preset>;
    for (const auto& [name, json] : kPresets) {
      Preset preset{name};
      if (google::protobuf::util::JsonStringToMessage(json, &preset.values)
              .ok()) {
        parsed->push_back(std::move(preset));
      }
    }
    return parsed;
  }();
  return *presets;
}

}  // namespace

const Preset* FindPreset(const std::string& name) {
  for (const Preset& preset : Presets()) {
    if (absl::EqualsIgnoreCase(name, preset.name)) return &preset;
  }
  return nullptr;
}

std::vector<std::string> PresetNames() {
  std::vector<std::string> names;
  for (const Preset& preset : Presets()) names.push_back(preset.name);
  return names;
}

}  // namespace mien
