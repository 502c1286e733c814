#include "server/cli/serve/serve.h"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <thread>

#include "proto/codec/status_macros.h"
#include "server/node/node.h"
#include "spdlog/async.h"
#include "spdlog/sinks/stdout_sinks.h"
#include "spdlog/spdlog.h"

namespace mien {
namespace {

// Holds back SIGINT and SIGTERM in this thread and all that it starts.
class StopSignals {
 public:
  StopSignals() {
    sigemptyset(&signals_);
    sigaddset(&signals_, SIGINT);
    sigaddset(&signals_, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
  }

  // Returns at a signal or once `give_up` is set. After a signal, a second one
  // ends the process at once.
  void Wait(const std::atomic<bool>& give_up) {
    constexpr timespec kPoll = {.tv_nsec = 100'000'000};
    while (sigtimedwait(&signals_, nullptr, &kPoll) < 0) {
      if (give_up) return;
    }
    pthread_sigmask(SIG_UNBLOCK, &signals_, nullptr);
  }

 private:
  sigset_t signals_{};
};

NodeOptions ToNodeOptions(const ServeOptions& options) {
  const int cores = std::max(1U, std::thread::hardware_concurrency());
  return {.grpc_address = options.grpc_address,
          .http_address = options.http_address,
          .assets = options.assets,
          .allowed_hosts = options.allowed_hosts,
          .allowed_origins = options.allowed_origins,
          .rooms = {.workers = options.workers > 0 ? options.workers : cores,
                    .tick_rate_hz = options.tick_rate_hz,
                    .expiry = std::chrono::duration_cast<Duration>(
                        std::chrono::duration<double>(options.room_expiry_s))}};
}

}  // namespace

absl::Status Serve(const ServeOptions& options, const Companion& companion) {
  StopSignals signals;
  // A log that nobody is reading must not hold up a tick.
  spdlog::set_default_logger(
      spdlog::create_async_nb<spdlog::sinks::stderr_sink_mt>("mien"));
  MIEN_ASSIGN_OR_RETURN(const auto node, Node::Start(ToNodeOptions(options)));
  const Listening listening{node->grpc_address(), node->http_address()};
  std::printf("Listening: gRPC %s, studio http://%s\n",
              listening.grpc_address.c_str(), listening.http_address.c_str());
  std::fflush(stdout);

  std::atomic<bool> stopping = false;
  absl::Status status;
  std::thread thread([&] {
    if (companion)
      status = companion(listening, [&] { return stopping.load(); });
    if (!status.ok()) stopping = true;
  });
  signals.Wait(stopping);
  stopping = true;
  thread.join();
  spdlog::info("stopping");
  return status;
}

}  // namespace mien
