#include <algorithm>
#include <functional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/util/json_util.h"
#include "proto/codec/status_macros.h"
#include "services/assets/script/formats.h"
#include "services/assets/script/text.h"

namespace mien {
namespace {

constexpr uint32_t kVersion = 1;
constexpr size_t kMaxLineBytes = 16 << 20;

absl::StatusOr<v1::RecordedEntry> ParseEntry(absl::string_view line) {
  if (line.size() > kMaxLineBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("longer than the limit of ", kMaxLineBytes, " bytes"));
  }
  v1::RecordedEntry entry;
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

absl::Status CheckRecorded(const v1::RecordedEntry& entry,
                           const Script& script) {
  if (script.recorded.empty()) {
    const uint32_t hz = entry.room().tick_rate_hz();
    return hz >= 10 && hz <= 120 ? absl::OkStatus()
                                 : absl::InvalidArgumentError(
                                       "room.tickRateHz: not from 10 to 120");
  }
  if (entry.has_room())
    return absl::InvalidArgumentError(
        "another recording starts here; a file holds one");
  if (entry.tick() < script.recorded.back().tick() ||
      entry.tick() > kMaxScriptSeconds * 120)
    return absl::InvalidArgumentError("tick: out of order, or over a day");
  return absl::OkStatus();
}

absl::Status CheckEntry(const v1::RecordedEntry& entry, bool first,
                        const Script& script) {
  if (first && entry.version() == 0) {
    return absl::InvalidArgumentError(
        R"(an event log starts with the line {"version":1})");
  }
  if (entry.version() > kVersion) {
    return absl::InvalidArgumentError(
        absl::StrCat("the log has version ", entry.version(),
                     ", and this program reads version ", kVersion));
  }
  if (first ? entry.has_room() : !script.recorded.empty()) {
    MIEN_RETURN_IF_ERROR(CheckRecorded(entry, script));
  } else if (entry.input().kind_case() == v1::Input::KIND_NOT_SET &&
             entry.version() == 0) {
    return absl::InvalidArgumentError("the entry has no input");
  }
  return CheckCue({.start = entry.time(), .end = entry.time()});
}

}  // namespace

bool IsEventLog(absl::string_view text) {
  LineReader lines(text);
  if (!lines.Next() || !absl::StartsWith(lines.line(), "{")) return false;
  const absl::StatusOr<v1::RecordedEntry> entry = ParseEntry(lines.line());
  return entry.ok() && (entry->version() != 0 || entry->has_input());
}

absl::string_view WithoutCutLine(absl::string_view text) {
  LineReader lines(text);
  if (!lines.Next() || !absl::StartsWith(lines.line(), "{") ||
      !ParseEntry(lines.line()).value_or(v1::RecordedEntry()).has_room())
    return text;
  const size_t last = text.find_last_of("\r\n") + 1;
  return ParseEntry(text.substr(last)).ok() ? text : text.substr(0, last);
}

absl::StatusOr<Script> ParseEventLog(absl::string_view text) {
  Script script;
  bool first = true;
  for (LineReader lines(text); lines.Next(); first = false) {
    absl::StatusOr<v1::RecordedEntry> entry = ParseEntry(lines.line());
    const absl::Status status =
        entry.ok() ? CheckEntry(*entry, first, script) : entry.status();
    if (!status.ok()) return LineError(lines.number(), status.message());
    if (std::max(script.entries.size(), script.recorded.size()) ==
        kMaxScriptEntries) {
      return LineError(lines.number(),
                       absl::StrCat("more than the limit of ",
                                    kMaxScriptEntries, " inputs"));
    }
    script.seconds = std::max(script.seconds, entry->time());
    if (first ? entry->has_room() : !script.recorded.empty())
      script.recorded.push_back(*entry);
    if (!entry->has_input()) continue;
    v1::LogEntry& timed = script.entries.emplace_back();
    timed.set_time(entry->time());
    timed.mutable_input()->Swap(entry->mutable_input());
  }
  if (script.entries.empty()) {
    return absl::InvalidArgumentError("the event log has no inputs");
  }
  std::ranges::stable_sort(script.entries, {}, &v1::LogEntry::time);
  return script;
}

}  // namespace mien
