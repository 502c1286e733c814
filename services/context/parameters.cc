#include "services/context/parameters.h"

#include <algorithm>

#include "absl/strings/str_format.h"

namespace mien {

absl::Status ParameterSet::Claim(std::string_view owner,
                                 std::span<const Parameter> parameters) {
  for (const Parameter& parameter : parameters) {
    const auto taken =
        std::ranges::find(parameters_, parameter.name, &Parameter::name);
    if (taken != parameters_.end()) {
      return absl::AlreadyExistsError(absl::StrFormat(
          "the %s module claims the parameter \"%s\", which the %s module owns",
          owner, parameter.name, owners_[taken - parameters_.begin()]));
    }
  }
  if (parameters_.size() + parameters.size() > kMaxParameters) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the %s module claims more than the %d parameters of a frame", owner,
        kMaxParameters));
  }
  parameters_.insert(parameters_.end(), parameters.begin(), parameters.end());
  owners_.resize(parameters_.size(), owner);
  return absl::OkStatus();
}

void ParameterSet::Write(const CharacterContext& context,
                         std::array<float, kMaxParameters>& values) const {
  for (size_t i = 0; i < parameters_.size(); ++i)
    values[i] = parameters_[i].read(context);
}

}  // namespace mien
