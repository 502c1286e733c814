#ifndef MIEN_TESTS_SUPPORT_MATCHERS_H_
#define MIEN_TESTS_SUPPORT_MATCHERS_H_

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"

namespace mien {

inline absl::Status StatusOf(const absl::Status& status) { return status; }
template <typename T>
absl::Status StatusOf(const absl::StatusOr<T>& value) {
  return value.status();
}

template <typename T>
testing::AssertionResult IsOk(const T& result) {
  const absl::Status status = StatusOf(result);
  if (status.ok()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << status;
}

// Passes for an error whose message holds `cause`.
template <typename T>
testing::AssertionResult FailsWith(const T& result, const std::string& cause) {
  const absl::Status status = StatusOf(result);
  if (!status.ok() && status.ToString().find(cause) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << status << " lacks \"" << cause << '"';
}

// A message from protobuf's text format.
template <typename Message>
Message Parse(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message))
      << text;
  return message;
}

}  // namespace mien

#endif  // MIEN_TESTS_SUPPORT_MATCHERS_H_
