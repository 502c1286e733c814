#include "server/cli/bake/bake.h"

namespace mien {

absl::Status Bake(const BakeOptions&) {
  return absl::UnimplementedError("not built yet");
}

}  // namespace mien
