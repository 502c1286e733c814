#include "server/cli/terminal/progress.h"

#include <unistd.h>

#include <cstdio>
#include <utility>

#include "absl/strings/str_format.h"

namespace mien {
namespace {

constexpr std::chrono::milliseconds kInterval(200);
constexpr char kEraseLine[] = "\r\033[K";

std::string MinutesAndSeconds(double seconds) {
  const int whole = static_cast<int>(seconds);
  return absl::StrFormat("%d:%02d", whole / 60, whole % 60);
}

}  // namespace

ProgressLine::ProgressLine(std::string verb, double total_s)
    : verb_(std::move(verb)),
      total_s_(total_s),
      in_terminal_(isatty(STDERR_FILENO)),
      shown_at_(std::chrono::steady_clock::now()) {}

ProgressLine::~ProgressLine() {
  if (in_terminal_) std::fputs(kEraseLine, stderr);
}

void ProgressLine::Update(double done_s) {
  if (!in_terminal_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now - shown_at_ < kInterval) return;
  shown_at_ = now;
  absl::FPrintF(stderr, "%s%s %s of %s", kEraseLine, verb_,
                MinutesAndSeconds(done_s), MinutesAndSeconds(total_s_));
}

}  // namespace mien
