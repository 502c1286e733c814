#include <algorithm>
#include <functional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/util/json_util.h"
#include "services/assets/script/formats.h"
#include "services/assets/script/text.h"

namespace mien {
namespace {

constexpr uint32_t kVersion = 1;
constexpr size_t kMaxLineBytes = 4 << 20;

absl::StatusOr<v1::LogEntry> ParseEntry(absl::string_view line) {
  if (line.size() > kMaxLineBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("longer than the limit of ", kMaxLineBytes, " bytes"));
  }
  v1::LogEntry entry;
  const auto status =
      google::protobuf::util::JsonStringToMessage(std::string(line), &entry);
  if (!status.ok()) {
    // Later lines of the message repeat the input.
    std::string cause(status.message());
    cause.resize(std::min({cause.size(), cause.find('\n'), size_t{200}}));
    std::ranges::replace_if(cause, std::not_fn(absl::ascii_isprint), '?');
    return absl::InvalidArgumentError("not a log entry: " + cause);
  }
  return entry;
}

absl::Status CheckEntry(const v1::LogEntry& entry, bool first) {
  if (first && entry.version() == 0) {
    return absl::InvalidArgumentError(
        R"(an event log starts with the line {"version":1})");
  }
  if (entry.version() > kVersion) {
    return absl::InvalidArgumentError(
        absl::StrCat("the log has version ", entry.version(),
                     ", and this program reads version ", kVersion));
  }
  if (entry.input().kind_case() == v1::Input::KIND_NOT_SET &&
      entry.version() == 0) {
    return absl::InvalidArgumentError("the entry has no input");
  }
  return CheckCue({.start = entry.time(), .end = entry.time()});
}

}  // namespace

bool IsEventLog(absl::string_view text) {
  LineReader lines(text);
  if (!lines.Next() || !absl::StartsWith(lines.line(), "{")) return false;
  const absl::StatusOr<v1::LogEntry> entry = ParseEntry(lines.line());
  return entry.ok() && (entry->version() != 0 || entry->has_input());
}

absl::StatusOr<Script> ParseEventLog(absl::string_view text) {
  Script script;
  bool first = true;
  for (LineReader lines(text); lines.Next(); first = false) {
    absl::StatusOr<v1::LogEntry> entry = ParseEntry(lines.line());
    const absl::Status status =
        entry.ok() ? CheckEntry(*entry, first) : entry.status();
    if (!status.ok()) return LineError(lines.number(), status.message());
    if (!entry->has_input()) continue;
    if (script.entries.size() == kMaxScriptEntries) {
      return LineError(lines.number(),
                       absl::StrCat("more than the limit of ",
                                    kMaxScriptEntries, " inputs"));
    }
    script.seconds = std::max(script.seconds, entry->time());
    script.entries.push_back(*std::move(entry));
  }
  if (script.entries.empty()) {
    return absl::InvalidArgumentError("the event log has no inputs");
  }
  std::ranges::stable_sort(script.entries, {}, &v1::LogEntry::time);
  return script;
}

}  // namespace mien
