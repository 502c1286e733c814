#ifndef MIEN_SERVICES_ASSETS_FILES_H_
#define MIEN_SERVICES_ASSETS_FILES_H_

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"

namespace mien {

// A whole file. Errors start with the path.
absl::StatusOr<std::string> ReadFile(const std::string& path, size_t max_bytes);

}  // namespace mien

#endif  // MIEN_SERVICES_ASSETS_FILES_H_
