#include "services/assets/profile_file.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "google/protobuf/util/json_util.h"
#include "proto/codec/status_macros.h"
#include "services/assets/files.h"
#include "services/context/checks.h"

namespace mien {
namespace {

constexpr size_t kMaxBytes = 1 << 20;
constexpr int kVersion = 1;

}  // namespace

absl::StatusOr<v1::SetProfile> ReadProfileFile(const std::string& path) {
  MIEN_ASSIGN_OR_RETURN(const std::string content, ReadFile(path, kMaxBytes));
  const auto refuse = [&](const std::string& cause) {
    return absl::InvalidArgumentError(absl::StrCat(path, ": ", cause));
  };
  v1::SetProfile profile;
  const auto parsed = google::protobuf::util::JsonStringToMessage(
      std::string(absl::StripPrefix(content, "\xef\xbb\xbf")),
      profile.mutable_overrides());
  if (!parsed.ok())
    return refuse("not a JSON object in UTF-8: " +
                  Quoted(std::string(parsed.message())));

  auto& fields = *profile.mutable_overrides()->mutable_fields();
  if (fields.contains("version") &&
      fields["version"].number_value() != kVersion) {
    return refuse(
        absl::StrCat("version: this release reads version ", kVersion));
  }
  if (fields.contains("preset")) {
    if (!fields["preset"].has_string_value())
      return refuse("preset: must be a string");
    profile.set_preset(fields["preset"].string_value());
  }
  fields.erase("version");
  fields.erase("preset");
  return profile;
}

}  // namespace mien
