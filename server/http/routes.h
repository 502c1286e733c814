#ifndef MIEN_SERVER_HTTP_ROUTES_H_
#define MIEN_SERVER_HTTP_ROUTES_H_

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "server/http/site_policy.h"
#include "server/session/backend.h"

namespace mien {

struct HttpRequest {
  std::string method;
  std::string target;
  std::string host;
  std::string origin;
  // From the Authorization header.
  std::string token;
  bool wants_websocket = false;
};

struct HttpResponse {
  // It tells the transport to start a WebSocket session.
  static constexpr int kSwitchingProtocols = 101;

  int status = 200;
  std::vector<std::pair<std::string, std::string>> headers;
  std::shared_ptr<const std::string> body;
};

HttpResponse TextResponse(int status, const std::string& text);

// Answers one request. `respond` may be called later, on another thread.
void Route(const HttpRequest& request, const SitePolicy& sites,
           Backend& backend, std::function<void(HttpResponse)> respond);

}  // namespace mien

#endif  // MIEN_SERVER_HTTP_ROUTES_H_
