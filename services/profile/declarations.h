#ifndef MIEN_SERVICES_PROFILE_DECLARATIONS_H_
#define MIEN_SERVICES_PROFILE_DECLARATIONS_H_

#include <string>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "mien/v1/tuning.pb.h"

namespace mien {

inline const v1::Tuning& TuningOf(
    const google::protobuf::FieldDescriptor* field) {
  return field->options().GetExtension(v1::tuning);
}

// Whether a field holds further settings, and not a value.
inline bool IsSection(const google::protobuf::FieldDescriptor* field) {
  return field->message_type() != nullptr && !field->is_repeated();
}

// An enum's values, less the unspecified one.
inline std::vector<std::string> Choices(
    const google::protobuf::FieldDescriptor* field) {
  std::vector<std::string> choices;
  const auto* type = field->enum_type();
  for (int i = 1; type != nullptr && i < type->value_count(); ++i) {
    choices.emplace_back(type->value(i)->name());
  }
  return choices;
}

}  // namespace mien

#endif  // MIEN_SERVICES_PROFILE_DECLARATIONS_H_
