#ifndef MIEN_SERVER_SESSION_PARSE_H_
#define MIEN_SERVER_SESSION_PARSE_H_

#include <string>

#include "absl/status/status.h"
#include "google/protobuf/message_lite.h"

namespace mien {

// Parses a client's bytes. The cause of a fault goes to the client, and not to
// the log.
absl::Status ParseInto(const std::string& bytes,
                       google::protobuf::MessageLite& message);

}  // namespace mien

#endif  // MIEN_SERVER_SESSION_PARSE_H_
