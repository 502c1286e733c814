#include "services/assets/files.h"

#include <cerrno>
#include <cstdio>
#include <memory>

#include "absl/strings/str_cat.h"

namespace mien {

absl::StatusOr<std::string> ReadFile(const std::string& path,
                                     size_t max_bytes) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(
      std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) return absl::ErrnoToStatus(errno, path);
  // In chunks, because a pipe has no size to ask for.
  std::string content;
  char chunk[1 << 16];
  while (const size_t size = std::fread(chunk, 1, sizeof chunk, file.get())) {
    if (content.size() + size > max_bytes) {
      return absl::ResourceExhaustedError(absl::StrCat(
          path, ": larger than the limit of ", max_bytes, " bytes"));
    }
    content.append(chunk, size);
  }
  if (std::ferror(file.get())) return absl::ErrnoToStatus(errno, path);
  return content;
}

}  // namespace mien
