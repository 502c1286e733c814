#ifndef MIEN_SERVER_CLI_BAKE_OUTPUT_FILE_H_
#define MIEN_SERVER_CLI_BAKE_OUTPUT_FILE_H_

#include <fstream>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace mien {

// A file that appears under its name whole, or not at all.
class OutputFile {
 public:
  ~OutputFile();

  // Refuses a path that is one of `others`. An empty path opens nothing.
  absl::Status Open(const std::string& path,
                    const std::vector<std::string>& others);
  bool is_open() const { return stream_.is_open(); }
  void Write(const std::string& bytes) { stream_ << bytes; }
  absl::Status Commit();

 private:
  std::string path_;
  // Empty for a device or pipe, which is written directly.
  std::string draft_;
  std::ofstream stream_;
};

}  // namespace mien

#endif  // MIEN_SERVER_CLI_BAKE_OUTPUT_FILE_H_
