#ifndef MIEN_SERVER_HTTP_EITHER_STREAM_H_
#define MIEN_SERVER_HTTP_EITHER_STREAM_H_

#include <memory>
#include <utility>

#include "boost/asio/io_context.hpp"
#include "boost/asio/ip/tcp.hpp"
#include "boost/asio/ssl/stream.hpp"
#include "boost/beast/websocket/teardown.hpp"

namespace mien {

// A connection with TLS or without, as one type, so that Beast is compiled
// once. The lower-case names are those that Beast calls.
class EitherStream {
 public:
  // Naming the executor spares each write the cost of a type-erased one.
  using executor_type = boost::asio::io_context::executor_type;
  using Socket =
      boost::asio::basic_stream_socket<boost::asio::ip::tcp, executor_type>;

  // `tls` may be null.
  EitherStream(Socket socket, boost::asio::ssl::context* tls)
      : plain_(std::move(socket)) {
    if (tls) secure_ = std::make_unique<Secure>(std::move(plain_), *tls);
  }

  Socket& next_layer() { return secure_ ? secure_->next_layer() : plain_; }
  executor_type get_executor() { return plain_.get_executor(); }

  template <typename Handler>
  void Handshake(Handler handler) {
    if (!secure_) return handler(boost::system::error_code());
    secure_->async_handshake(Secure::server, std::move(handler));
  }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    if (secure_)
      return secure_->async_read_some(buffers, std::forward<Handler>(handler));
    plain_.async_read_some(buffers, std::forward<Handler>(handler));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    if (secure_)
      return secure_->async_write_some(buffers, std::forward<Handler>(handler));
    plain_.async_write_some(buffers, std::forward<Handler>(handler));
  }

  // A WebSocket has its own closing handshake, so TLS's is left out.
  template <typename Handler>
  friend void async_teardown(boost::beast::role_type role, EitherStream& stream,
                             Handler&& handler) {
    boost::beast::websocket::async_teardown(role, stream.next_layer(),
                                            std::forward<Handler>(handler));
  }

 private:
  using Secure = boost::asio::ssl::stream<Socket>;

  Socket plain_;
  std::unique_ptr<Secure> secure_;
};

}  // namespace mien

#endif  // MIEN_SERVER_HTTP_EITHER_STREAM_H_
