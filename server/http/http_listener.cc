// The only file that includes Beast, which is slow to compile.
#include "server/http/http_listener.h"

#include <netinet/tcp.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "boost/asio/io_context.hpp"
#include "boost/asio/ip/tcp.hpp"
#include "boost/asio/post.hpp"
#include "boost/asio/steady_timer.hpp"
#include "boost/beast/core/flat_buffer.hpp"
#include "boost/beast/http/empty_body.hpp"
#include "boost/beast/http/read.hpp"
#include "boost/beast/http/span_body.hpp"
#include "boost/beast/http/write.hpp"
#include "boost/beast/websocket/stream.hpp"
#include "server/http/either_stream.h"
#include "server/http/routes.h"
#include "server/session/connection.h"

namespace mien {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using asio::ip::tcp;
using boost::system::error_code;
using Socket = EitherStream::Socket;
using Request = http::request<http::empty_body>;

constexpr std::chrono::seconds kClosingTime{1};
constexpr std::chrono::milliseconds kAcceptRetry{100};
constexpr size_t kReadBytes = 64 << 10;
// The kernel takes no more once it holds this much that it cannot send, so a
// slow reader's frames wait in the outbox, where they can be dropped.
constexpr int kUnsentBytes = 16 << 10;
// RFC 6455 leaves this much room for the reason in a close frame.
constexpr size_t kCloseReasonBytes = 123;

void SetTcpOption(Socket& socket, int option, int value) {
  setsockopt(socket.native_handle(), IPPROTO_TCP, option, &value, sizeof value);
}

std::string TokenOf(const Request& request) {
  return BearerToken(request[http::field::authorization]);
}

class AsioLoop final : public Loop {
 public:
  AsioLoop() { SchedulePulse(); }

  asio::io_context& io() { return io_; }
  void Start() {
    thread_ = std::jthread([this] { io_.run(); });
  }

  void Stop() {
    Post([this] {
      Close();
      // Long enough for the close frames to leave.
      timer_.expires_after(std::chrono::milliseconds(50));
      timer_.async_wait([this](error_code) { io_.stop(); });
      stopping_ = true;
    });
    thread_.join();
  }

 private:
  void Rouse() override {
    asio::post(io_, [this] { RunPosted(); });
  }

  void SchedulePulse() {
    timer_.expires_after(kPulsePeriod);
    timer_.async_wait([this](error_code) {
      if (stopping_) return;
      Pulse();
      SchedulePulse();
    });
  }

  asio::io_context io_{1};
  asio::steady_timer timer_{io_};
  bool stopping_ = false;
  std::jthread thread_;
};

class WebSocketLink final : public Link,
                            public std::enable_shared_from_this<WebSocketLink> {
 public:
  WebSocketLink(EitherStream stream, Backend& backend, Loop& loop)
      : stream_(std::move(stream)), backend_(backend), loop_(loop) {}

  void Accept(const Request& request) {
    SetTcpOption(socket(), TCP_NOTSENT_LOWAT, kUnsentBytes);
    stream_.binary(true);
    stream_.auto_fragment(false);
    // OnRead discards the excess, so that the session can refuse it and go on.
    stream_.read_message_max(0);
    stream_.set_option(websocket::stream_base::timeout{
        kClosingTime, websocket::stream_base::none(), false});
    stream_.async_accept(request, [this, self = shared_from_this(),
                                   token = TokenOf(request)](error_code error) {
      if (error) return;
      open_ = self;
      session_ = NewSession(Method::kConnect, token, backend_, loop_, *this);
      session_->Start();
    });
  }

  void Read() override {
    stream_.async_read_some(
        chunk_, kReadBytes,
        [self = shared_from_this()](error_code error, size_t) {
          self->OnRead(error);
        });
  }

  void Write(std::span<const Piece> pieces) override {
    buffers_.clear();
    for (const Piece& piece : pieces) buffers_.push_back(asio::buffer(*piece));

    stream_.async_write(
        std::span<const asio::const_buffer>(buffers_),
        [this, self = shared_from_this()](error_code error, size_t) {
          error ? OnBroken() : session_->OnWritten();
        });
  }

  void Close(const absl::Status& status) override {
    const auto self = std::move(open_);
    if (absl::IsCancelled(status)) {
      error_code ignored;
      socket().close(ignored);
      return;
    }
    // This waits for a write in flight, but only for kClosingTime.
    const std::string reason(status.message().substr(0, kCloseReasonBytes));
    stream_.async_close(
        {absl::IsUnavailable(status) ? websocket::close_code::going_away
                                     : websocket::close_code::policy_error,
         reason},
        [self](error_code) {});
  }

 private:
  Socket& socket() { return stream_.next_layer().next_layer(); }

  void OnRead(error_code error) {
    if (error) return OnBroken();
    if (size_ <= backend_.limits.message_bytes) {
      message_.append(static_cast<const char*>(chunk_.data().data()),
                      chunk_.size());
    }
    size_ += chunk_.size();
    chunk_.clear();
    if (!stream_.is_message_done()) return Read();
    session_->OnMessage(std::exchange(message_, {}), std::exchange(size_, 0));
  }

  void OnBroken() {
    session_->End(absl::CancelledError("the connection closed"));
  }

  websocket::stream<EitherStream, /*deflateSupported=*/false> stream_;
  Backend& backend_;
  Loop& loop_;
  std::shared_ptr<Connection> session_;
  // Keeps the link while the session has neither a read nor a write under way.
  std::shared_ptr<WebSocketLink> open_;
  boost::beast::flat_buffer chunk_;
  std::string message_;
  size_t size_ = 0;
  std::vector<asio::const_buffer> buffers_;
};

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(EitherStream stream, const SitePolicy& sites, Backend& backend,
                 Loop& loop)
      : stream_(std::move(stream)),
        sites_(sites),
        backend_(backend),
        loop_(loop) {
    SetTcpOption(stream_.next_layer(), TCP_NODELAY, 1);
    SetTcpOption(stream_.next_layer(), TCP_USER_TIMEOUT,
                 Milliseconds(backend.limits.peer_timeout));
  }

  void Start() {
    CloseAfter(backend_.limits.authentication);
    stream_.Handshake([self = shared_from_this()](error_code error) {
      error ? void(self->deadline_.cancel()) : self->Read();
    });
  }

 private:
  void CloseAfter(Duration time) {
    deadline_.expires_after(time);
    deadline_.async_wait([self = shared_from_this()](error_code error) {
      if (!error) self->stream_.next_layer().close(error);
    });
  }

  void Read() {
    parser_.emplace().header_limit(backend_.limits.http_header_bytes);
    CloseAfter(backend_.limits.http_request_timeout);
    http::async_read_header(
        stream_, buffer_, *parser_,
        [self = shared_from_this()](error_code error, size_t) {
          self->OnRead(error);
        });
  }

  void OnRead(error_code error) {
    deadline_.cancel();
    if (error == http::error::end_of_stream) return;
    if (error) {
      return Respond(
          TextResponse(error == http::error::header_limit ? 431 : 400,
                       "Bad request: " + error.message()));
    }
    const Request& request = parser_->get();
    Route({.method = request.method_string(),
           .target = request.target(),
           .host = request[http::field::host],
           .origin = request[http::field::origin],
           .token = TokenOf(request),
           .wants_websocket = websocket::is_upgrade(request)},
          sites_, backend_, [self = shared_from_this()](HttpResponse answer) {
            self->loop_.Post(
                [self, answer = std::move(answer)] { self->Respond(answer); });
          });
  }

  void Respond(const HttpResponse& answer) {
    const Request& request = parser_->get();
    if (answer.status == HttpResponse::kSwitchingProtocols) {
      std::make_shared<WebSocketLink>(std::move(stream_), backend_, loop_)
          ->Accept(request);
      return;
    }
    response_ = {};
    response_.result(answer.status);
    for (const auto& [name, value] : answer.headers) response_.set(name, value);
    response_.content_length(answer.body->size());
    // No route reads a body, so one that was sent ends the connection.
    response_.keep_alive(parser_->is_done() && request.keep_alive());
    if (request.method() != http::verb::head) {
      response_.body() = {answer.body->data(), answer.body->size()};
    }
    http::async_write(stream_, response_,
                      [self = shared_from_this(), body = answer.body](
                          error_code error, size_t) {
                        if (!error && self->response_.keep_alive())
                          self->Read();
                      });
  }

  EitherStream stream_;
  const SitePolicy& sites_;
  Backend& backend_;
  Loop& loop_;
  asio::steady_timer deadline_{stream_.get_executor()};
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  http::response<http::span_body<const char>> response_;
};

class HttpListener final : public Listener {
 public:
  HttpListener(int threads, SitePolicy sites, const CertificateFiles* tls,
               Backend& backend)
      : sites_(std::move(sites)),
        tls_files_(tls),
        backend_(backend),
        loops_(threads) {}

  error_code Start(const Address& address) {
    error_code error;
    const tcp::endpoint endpoint(asio::ip::make_address(address.ip, error),
                                 address.port);
    if (!error) acceptor_.open(endpoint.protocol(), error);
    if (!error) acceptor_.set_option(tcp::acceptor::reuse_address(true), error);
    if (!error) acceptor_.bind(endpoint, error);
    if (!error) acceptor_.listen(tcp::acceptor::max_listen_connections, error);
    if (error) return error;
    address_ = {address.ip, acceptor_.local_endpoint().port()};
    Accept();
    for (AsioLoop& loop : loops_) loop.Start();
    return {};
  }

  Address address() const override { return address_; }

  void Stop() override {
    loops_.front().Post([this] { acceptor_.close(); });
    std::vector<std::jthread> stopping;
    stopping.reserve(loops_.size());
    for (AsioLoop& loop : loops_)
      stopping.emplace_back([&loop] { loop.Stop(); });
  }

 private:
  // Null without TLS. Open connections keep the context that they began with.
  asio::ssl::context* Tls() {
    if (!tls_files_) return nullptr;
    if (const auto current = tls_files_->current(); current != certificate_) {
      certificate_ = current;
      SSL_CTX_set_min_proto_version(
          tls_.emplace(asio::ssl::context::tls_server).native_handle(),
          TLS1_2_VERSION);
      // The pair has been checked.
      error_code ignored;
      tls_->use_certificate_chain(asio::buffer(current->chain), ignored);
      tls_->use_private_key(asio::buffer(current->key), asio::ssl::context::pem,
                            ignored);
    }
    return &*tls_;
  }

  void Accept() {
    if (!acceptor_.is_open()) return;
    AsioLoop& loop = loops_[accepted_++ % loops_.size()];
    acceptor_.async_accept(
        loop.io(), [this, &loop](error_code error, Socket socket) {
          if (error) {
            // Out of descriptors, trying again at once would spin.
            retry_.expires_after(kAcceptRetry);
            retry_.async_wait([this](error_code) { Accept(); });
            return;
          }
          loop.Post([connection = std::make_shared<HttpConnection>(
                         EitherStream(std::move(socket), Tls()), sites_,
                         backend_, loop)] { connection->Start(); });
          Accept();
        });
  }

  const SitePolicy sites_;
  const CertificateFiles* const tls_files_;
  std::shared_ptr<const Certificate> certificate_;
  std::optional<asio::ssl::context> tls_;
  Backend& backend_;
  std::deque<AsioLoop> loops_;
  tcp::acceptor acceptor_{loops_.front().io()};
  asio::steady_timer retry_{loops_.front().io()};
  Address address_;
  size_t accepted_ = 0;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Listener>> ListenHttp(
    const Address& address, int threads, SitePolicy sites,
    const CertificateFiles* tls, Backend& backend) {
  auto listener =
      std::make_unique<HttpListener>(threads, std::move(sites), tls, backend);
  if (const error_code error = listener->Start(address)) {
    return absl::UnavailableError(absl::StrCat("cannot listen for HTTP on ",
                                               address.ToString(), ": ",
                                               error.message()));
  }
  return listener;
}

}  // namespace mien
