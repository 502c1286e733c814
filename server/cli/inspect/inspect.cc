#include "server/cli/inspect/inspect.h"

namespace mien {

absl::Status Inspect(const InspectOptions&) {
  return absl::UnimplementedError("not built yet");
}

}  // namespace mien
