#include "services/context/parameters.h"

#include <algorithm>

#include "absl/strings/str_format.h"

namespace mien {

absl::Status ParameterSet::Claim(std::string_view owner,
                                 std::span<const Parameter> parameters) {
  size_t count = parameters.size();
  for (const Share& share : shares_) {
    count += share.parameters.size();
    const auto taken = std::ranges::find_first_of(
        parameters, share.parameters, {}, &Parameter::name, &Parameter::name);
    if (taken == parameters.end()) continue;
    return absl::AlreadyExistsError(absl::StrFormat(
        "the %s module claims the parameter \"%s\", which the %s module owns",
        owner, taken->name, share.owner));
  }
  if (count > kMaxParameters) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the %s module claims more than the %d parameters of a frame", owner,
        kMaxParameters));
  }
  shares_.push_back({owner, parameters});
  return absl::OkStatus();
}

void ParameterSet::Write(const CharacterContext& context,
                         std::array<float, kMaxParameters>& values) const {
  float* value = values.data();
  for (const Share& share : shares_) {
    for (const Parameter& parameter : share.parameters)
      *value++ = parameter.read(context);
  }
}

std::vector<Parameter> ParameterSet::parameters() const {
  std::vector<Parameter> all;
  for (const Share& share : shares_)
    all.insert(all.end(), share.parameters.begin(), share.parameters.end());
  return all;
}

}  // namespace mien
