#include "client_sdk/cpp/c_api/calls.h"

#include <climits>
#include <string>

#include "absl/strings/str_cat.h"

namespace mien {
namespace {

thread_local std::string last_error;

}  // namespace

MienStatus Report(const absl::Status& status) {
  if (!status.ok()) last_error = std::string(status.message());
  return status.raw_code();
}

absl::Status ParseBinary(const void* bytes, size_t size,
                         google::protobuf::MessageLite& message) {
  if (size <= INT_MAX && message.ParseFromArray(bytes, static_cast<int>(size)))
    return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("not a binary ", message.GetTypeName()));
}

}  // namespace mien

const char* MienLastError() { return mien::last_error.c_str(); }
