#include "services/context/names.h"

#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"

namespace mien {
namespace {

template <typename Enum>
std::optional<Enum> Called(std::string_view name, int count,
                           std::string_view (*name_of)(Enum)) {
  const std::string squashed = Squashed(name);
  for (int i = 0; i < count; ++i) {
    if (Squashed(name_of(static_cast<Enum>(i))) == squashed)
      return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace

bool IsWordByte(char c) {
  return absl::ascii_isalnum(c) || !absl::ascii_isascii(c);
}

std::string Squashed(std::string_view name) {
  std::string squashed;
  for (const char c : name) {
    if (IsWordByte(c)) squashed += absl::ascii_tolower(c);
  }
  return squashed;
}

std::optional<Bone> BoneCalled(std::string_view name) {
  return Called(name, kBoneCount, BoneName);
}

std::optional<FaceChannel> FaceChannelCalled(std::string_view name) {
  if (const auto exact = FindFaceChannel(name)) return exact;
  return Called(name, kFaceChannelCount, FaceChannelName);
}

}  // namespace mien
