#ifndef MIEN_CLIENT_SDK_CPP_C_API_CALLS_H_
#define MIEN_CLIENT_SDK_CPP_C_API_CALLS_H_

#include <exception>
#include <initializer_list>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "google/protobuf/message_lite.h"
#include "mien/mien.h"

namespace mien {

// Keeps an error's message for MienLastError.
MienStatus Report(const absl::Status& status);

// Runs the body of a C function, unless one of the `needed` pointers is null.
// No exception leaves it.
template <typename Body>
MienStatus Call(std::initializer_list<const void*> needed, Body body) {
  for (const void* pointer : needed) {
    if (!pointer)
      return Report(absl::InvalidArgumentError("an argument is NULL"));
  }
  try {
    return Report(body());
  } catch (const std::exception& error) {
    return Report(absl::InternalError(error.what()));
  }
}

absl::Status ParseBinary(const void* bytes, size_t size,
                         google::protobuf::MessageLite& message);

}  // namespace mien

#endif  // MIEN_CLIENT_SDK_CPP_C_API_CALLS_H_
