#include "server/session/parse.h"

#include <cstdio>
#include <string>

#include "absl/strings/str_cat.h"
#include "google/protobuf/stubs/common.h"

// Protobuf has logged through Abseil since its release 22.
#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/log/log_sink_registry.h"
#else
#include "google/protobuf/stubs/logging.h"
#endif

namespace mien {
namespace {

// Protobuf names a string that is not UTF-8 only in its log, which a client
// must not be able to fill. While this is set, the line goes here instead.
thread_local std::string* parser_log = nullptr;

void OnLibraryLog(const std::string& text) {
  if (parser_log) {
    *parser_log = text;
  } else {
    std::fprintf(stderr, "%s\n", text.c_str());
  }
}

bool DivertLibraryLog() {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  struct Sink : absl::LogSink {
    void Send(const absl::LogEntry& entry) override {
      OnLibraryLog(std::string(entry.text_message()));
    }
  };
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kFatal);
  absl::AddLogSink(new Sink);
#else
  google::protobuf::SetLogHandler(
      [](google::protobuf::LogLevel, const char*, int,
         const std::string& text) { OnLibraryLog(text); });
#endif
  return true;
}

[[maybe_unused]] const bool diverted = DivertLibraryLog();

}  // namespace

absl::Status ParseInto(const std::string& bytes,
                       google::protobuf::MessageLite& message) {
  std::string cause = "it is malformed or truncated";
  parser_log = &cause;
  const bool parsed = message.ParseFromString(bytes);
  parser_log = nullptr;
  if (parsed) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("the message is not a binary ", message.GetTypeName(), ": ",
                   cause.substr(0, cause.find(" when parsing"))));
}

}  // namespace mien
