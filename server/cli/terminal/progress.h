#ifndef MIEN_SERVER_CLI_TERMINAL_PROGRESS_H_
#define MIEN_SERVER_CLI_TERMINAL_PROGRESS_H_

#include <chrono>
#include <string>

namespace mien {

// One line on standard error that shows how far long work has come. It shows
// only in a terminal, and is erased at the end.
class ProgressLine {
 public:
  ProgressLine(std::string verb, double total_s);
  ~ProgressLine();

  void Update(double done_s);

 private:
  std::string verb_;
  double total_s_;
  bool in_terminal_;
  std::chrono::steady_clock::time_point shown_at_;
};

}  // namespace mien

#endif  // MIEN_SERVER_CLI_TERMINAL_PROGRESS_H_
