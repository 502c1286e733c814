#include "server/cli/bake/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "absl/strings/str_cat.h"

namespace mien {

namespace fs = std::filesystem;

OutputFile::~OutputFile() {
  if (!draft_.empty()) std::remove(draft_.c_str());
}

absl::Status OutputFile::Open(const std::string& path,
                              const std::vector<std::string>& others) {
  if (path.empty()) return absl::OkStatus();
  std::error_code ignored;
  path_ = path;
  if (!fs::exists(path, ignored) || fs::is_regular_file(path, ignored)) {
    path_ = fs::weakly_canonical(fs::absolute(path), ignored);
    for (const std::string& other : others) {
      if (!other.empty() &&
          path_ == fs::weakly_canonical(fs::absolute(other), ignored)) {
        return absl::InvalidArgumentError(absl::StrCat(
            path,
            ": this command already uses that file; name another to write"));
      }
    }
    draft_ = absl::StrCat(path_, ".", getpid(), ".part");
  }
  stream_.open(draft_.empty() ? path_ : draft_, std::ios::binary);
  return stream_ ? absl::OkStatus() : absl::ErrnoToStatus(errno, path);
}

absl::Status OutputFile::Commit() {
  if (!is_open()) return absl::OkStatus();
  stream_.close();
  if (!stream_ ||
      (!draft_.empty() && std::rename(draft_.c_str(), path_.c_str()) != 0)) {
    return absl::ErrnoToStatus(errno, path_);
  }
  draft_.clear();
  return absl::OkStatus();
}

}  // namespace mien
