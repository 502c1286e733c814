#ifndef MIEN_TESTS_SUPPORT_PROCESS_H_
#define MIEN_TESTS_SUPPORT_PROCESS_H_

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

namespace mien {

// Polls `condition`, for a time that is generous on a busy machine.
bool Eventually(const std::function<bool()>& condition, double timeout_s = 60);

// The path in MIEN_BINARY, or else that of the release build.
std::string MienBinary();

// A run of `mien`. It is killed if it outlives this object or the test program.
class Process {
 public:
  // With a `program`, it is that one on the path.
  explicit Process(std::vector<std::string> arguments,
                   const std::string& program = "");
  Process(const Process&) = delete;
  ~Process();

  void Signal(int signal) const;
  bool Running();
  size_t ResidentKib() const;
  size_t OpenFiles() const;
  double CpuSeconds() const;
  // The exit code, 128 plus the signal that ended it, or -1 if it goes on.
  int Wait(double timeout_s = 60);

  // What it has written so far.
  std::string out() const;
  std::string err() const;

  // Waits for a match in either output, and returns its first group, or all of
  // it. Fails the test and returns "" if none comes.
  std::string WaitForOutput(const std::string& pattern);

 private:
  std::string output_path_;
  pid_t pid_ = 0;
  int exit_code_ = -1;
};

}  // namespace mien

#endif  // MIEN_TESTS_SUPPORT_PROCESS_H_
