#include "server/http/routes.h"

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "server/http/studio/studio_files.h"
#include "server/session/loader.h"
#include "services/assets/avatar/asset_folder.h"

namespace mien {
namespace {

constexpr absl::string_view kAvatarsPrefix = "/avatars/";

// Avatars bring images as blob: and data: URLs, and compressed meshes need
// WebAssembly decoders, which run in blob: workers.
constexpr char kStudioPolicy[] =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; "
    "style-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; "
    "connect-src 'self' blob: data:; worker-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

HttpResponse Response(int status, const std::string& type,
                      std::shared_ptr<const std::string> body) {
  return {status,
          {{"Content-Type", type},
           {"X-Content-Type-Options", "nosniff"},
           {"Cross-Origin-Resource-Policy", "same-origin"},
           {"Cache-Control", "no-cache"}},
          std::move(body)};
}

HttpResponse ErrorResponse(const absl::Status& status) {
  const int code = absl::IsPermissionDenied(status) ? 403
                   : absl::IsNotFound(status)       ? 404
                                                    : 400;
  return TextResponse(code, std::string(status.message()));
}

std::string PercentDecode(const std::string& text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '%' && i + 2 < text.size() &&
        absl::ascii_isxdigit(text[i + 1]) &&
        absl::ascii_isxdigit(text[i + 2])) {
      decoded += absl::HexStringToBytes(text.substr(i + 1, 2));
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

HttpResponse Avatar(AssetFolder& assets, const std::string& name,
                    const std::string& origin) {
  const auto content = assets.Read(name);
  HttpResponse response =
      content.ok() ? Response(200, "application/octet-stream", *content)
                   : ErrorResponse(content.status());
  response.headers.emplace_back("Vary", "Origin");
  if (!origin.empty()) {
    response.headers.emplace_back("Access-Control-Allow-Origin", origin);
  }
  return response;
}

HttpResponse Studio(const std::string& path) {
  for (const StudioFile& file : StudioFiles()) {
    if (file.path != (path == "/" ? "/index.html" : path)) continue;
    HttpResponse response = Response(200, file.type, file.content);
    response.headers.emplace_back("Content-Security-Policy", kStudioPolicy);
    return response;
  }
  return path == "/" ? TextResponse(200,
                                    "This Mien server was built without the "
                                    "studio (MIEN_BUILD_STUDIO).")
                     : TextResponse(404, "There is no such page.");
}

}  // namespace

HttpResponse TextResponse(int status, const std::string& text) {
  return Response(status, "text/plain; charset=utf-8",
                  std::make_shared<const std::string>(text + "\n"));
}

void Route(const HttpRequest& request, const AccessPolicy& access,
           const Backend& backend, std::function<void(HttpResponse)> respond) {
  const std::string path = request.target.substr(0, request.target.find('?'));
  // Probes come by IP address, and learn nothing.
  const bool probe = path == "/healthz" || path == "/readyz";
  const absl::Status allowed =
      probe ? absl::OkStatus() : access.Check(request.host, request.origin);
  if (!allowed.ok()) {
    respond(ErrorResponse(allowed));
  } else if (request.method != "GET" && request.method != "HEAD") {
    HttpResponse response = TextResponse(405, "Only GET and HEAD are served.");
    response.headers.emplace_back("Allow", "GET, HEAD");
    respond(std::move(response));
  } else if (probe) {
    respond(TextResponse(200, "ok"));
  } else if (path == "/ws") {
    respond(request.wants_websocket
                ? HttpResponse{HttpResponse::kSwitchingProtocols}
                : TextResponse(400, "/ws takes only WebSocket connections."));
  } else if (absl::StartsWith(path, kAvatarsPrefix)) {
    backend.loader.Post(
        [&assets = backend.assets, origin = request.origin,
         name = PercentDecode(path.substr(kAvatarsPrefix.size())),
         respond = std::move(respond)] {
          respond(Avatar(assets, name, origin));
        });
  } else {
    respond(Studio(path));
  }
}

}  // namespace mien
