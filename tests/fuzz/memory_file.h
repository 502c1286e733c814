#ifndef MIEN_TESTS_FUZZ_MEMORY_FILE_H_
#define MIEN_TESTS_FUZZ_MEMORY_FILE_H_

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

namespace mien {

// For readers that take a path.
class MemoryFile {
 public:
  explicit MemoryFile(const std::string& content) {
    if (write(file_, content.data(), content.size()) != std::ssize(content))
      std::abort();
  }
  ~MemoryFile() { close(file_); }
  std::string path() const {
    return std::string("/proc/self/fd/").append(std::to_string(file_));
  }

 private:
  const int file_ = memfd_create("fuzz", 0);
};

}  // namespace mien

#endif  // MIEN_TESTS_FUZZ_MEMORY_FILE_H_
