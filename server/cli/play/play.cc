#include "server/cli/play/play.h"

namespace mien {

absl::Status Play(const PlayOptions&) {
  return absl::UnimplementedError("not built yet");
}
absl::Status RunDemo(const std::string&, const std::string&,
                     const std::function<bool()>&) {
  return absl::UnimplementedError("not built yet");
}

}  // namespace mien
