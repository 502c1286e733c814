#ifndef MIEN_SERVER_HTTP_ASIO_LOOP_H_
#define MIEN_SERVER_HTTP_ASIO_LOOP_H_

#include <chrono>
#include <thread>

#include "boost/asio/io_context.hpp"
#include "boost/asio/post.hpp"
#include "boost/asio/steady_timer.hpp"
#include "server/http/beast.h"
#include "server/session/loop.h"

namespace mien {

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

}  // namespace mien

#endif  // MIEN_SERVER_HTTP_ASIO_LOOP_H_
