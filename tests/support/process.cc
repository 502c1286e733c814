#include "tests/support/process.h"

#include <fcntl.h>
#include <regex.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include "tests/support/test_data.h"

namespace mien {
namespace {

std::string Contents(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

}  // namespace

bool Eventually(const std::function<bool()>& condition, double timeout_s) {
  const auto deadline = std::chrono::steady_clock::now() +
                        std::chrono::duration<double>(timeout_s);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

std::string MienBinary() {
  const char* path = std::getenv("MIEN_BINARY");
  return path ? path : "build/mien";
}

Process::Process(std::vector<std::string> arguments,
                 const std::string& program) {
  static int count = 0;
  output_path_ = TempPath("process" + std::to_string(++count));
  arguments.insert(arguments.begin(), program.empty() ? MienBinary() : program);
  std::vector<char*> argv(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
  const int flags = O_WRONLY | O_CREAT | O_CLOEXEC;
  const int out = open((output_path_ + ".out").c_str(), flags, 0600);
  const int err = open((output_path_ + ".err").c_str(), flags, 0600);
  pid_ = fork();
  if (pid_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    execvp(argv[0], argv.data());
    _exit(127);
  }
  close(out);
  close(err);
  if (pid_ < 0) {
    ADD_FAILURE() << "cannot start " << arguments[0];
    exit_code_ = 127;
  }
}

Process::~Process() {
  Signal(SIGKILL);
  Wait();
  // A cluster outlives a node that crashes, so its test may pass all the same.
  const std::string errors = err();
  if (errors.find("Sanitizer") != std::string::npos ||
      errors.find(": runtime error: ") != std::string::npos)
    ADD_FAILURE() << errors;
}

void Process::Signal(int signal) const {
  if (exit_code_ < 0) kill(pid_, signal);
}

bool Process::Running() {
  int status = 0;
  if (exit_code_ < 0 && waitpid(pid_, &status, WNOHANG) == pid_) {
    exit_code_ =
        WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return exit_code_ < 0;
}

size_t Process::ResidentKib() const {
  const std::string status =
      Contents("/proc/" + std::to_string(pid_) + "/status");
  return std::stoul(status.substr(status.find("VmRSS:") + 6));
}

size_t Process::OpenFiles() const {
  return std::distance(std::filesystem::directory_iterator(
                           "/proc/" + std::to_string(pid_) + "/fd"),
                       {});
}

double Process::CpuSeconds() const {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(pid_, &clock) == 0) clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) +
         static_cast<double>(used.tv_nsec) * 1e-9;
}

int Process::Wait(double timeout_s) {
  Eventually([this] { return !Running(); }, timeout_s);
  return exit_code_;
}

std::string Process::out() const { return Contents(output_path_ + ".out"); }
std::string Process::err() const { return Contents(output_path_ + ".err"); }

std::string Process::WaitForOutput(const std::string& pattern) {
  regex_t regex;
  if (regcomp(&regex, pattern.c_str(), REG_EXTENDED | REG_NEWLINE) != 0) {
    ADD_FAILURE() << "not a regular expression: " << pattern;
    return "";
  }
  std::string output;
  regmatch_t groups[2];
  bool found = false;
  Eventually([&] {
    const bool running = Running();
    output = out() + err();
    found = regexec(&regex, output.c_str(), 2, groups, 0) == 0;
    return found || !running;
  });
  regfree(&regex);
  if (!found) {
    ADD_FAILURE() << "no \"" << pattern << "\" in:\n" << output;
    return "";
  }
  const regmatch_t& match = groups[groups[1].rm_so < 0 ? 0 : 1];
  return output.substr(match.rm_so, match.rm_eo - match.rm_so);
}

}  // namespace mien
