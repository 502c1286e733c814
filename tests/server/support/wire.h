#ifndef MIEN_TESTS_SERVER_SUPPORT_WIRE_H_
#define MIEN_TESTS_SERVER_SUPPORT_WIRE_H_

#include <memory>
#include <optional>
#include <string>

#include "absl/status/status.h"

// Bare clients that send and receive any bytes, and read only when asked to.
namespace mien {

class Wire {
 public:
  virtual ~Wire() = default;

  virtual void Write(const std::string& message) = 0;
  // Nothing at the end of the stream, or after a long wait.
  virtual std::optional<std::string> Read() = 0;
  // Sends no more, reads to the end, and says why the stream ended.
  virtual absl::Status Finish() = 0;
};

// `path` is /SERVICE/METHOD.
std::unique_ptr<Wire> OpenGrpc(const std::string& address,
                               const std::string& path,
                               const std::string& token = "");
std::unique_ptr<Wire> OpenWebSocket(const std::string& address,
                                    const std::string& token = "");

// Sends `request` as it is, and returns all that comes until the server closes
// the connection or switches protocols.
std::string HttpExchange(const std::string& address,
                         const std::string& request);
// The whole response. A `token` goes in a header.
std::string HttpGet(const std::string& address, const std::string& path,
                    const std::string& token = "");
// The headers that ask for a WebSocket.
extern const char kUpgradeHeaders[];

}  // namespace mien

#endif  // MIEN_TESTS_SERVER_SUPPORT_WIRE_H_
