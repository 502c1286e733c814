#include "server/cli/serve/serve.h"

namespace mien {

absl::Status Serve(const ServeOptions&, const Companion&) {
  return absl::UnimplementedError("not built yet");
}

}  // namespace mien
