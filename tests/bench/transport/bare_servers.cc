#include "tests/bench/transport/bare_servers.h"

#include <netinet/in.h>
#include <netinet/tcp.h>

#include <chrono>
#include <cstdio>
#include <deque>
#include <thread>

#include "grpcpp/generic/async_generic_service.h"
#include "grpcpp/grpcpp.h"
#include "mien/v1/service.pb.h"

namespace mien {
namespace {

constexpr std::chrono::microseconds kPeriod(33'333);

void Announce(int port) {
  std::printf("port %d\n", port);
  std::fflush(stdout);
}

struct Call {
  grpc::GenericServerContext context;
  grpc::GenericServerAsyncReaderWriter stream{&context};
  bool idle = false;
};

}  // namespace

void ServeBareGrpc(size_t bytes) {
  grpc::ServerBuilder builder;
  grpc::AsyncGenericService service;
  int port = 0;
  builder
      .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
      .RegisterAsyncGenericService(&service);
  const auto queue = builder.AddCompletionQueue();
  const auto server = builder.BuildAndStart();
  Announce(port);

  v1::ConnectResponse response;
  response.add_frames()->mutable_poses()->resize(bytes - 4);
  const grpc::Slice slice(response.SerializeAsString());
  const grpc::ByteBuffer message(&slice, 1);
  std::deque<Call> calls;
  const auto await = [&] {
    Call& call = calls.emplace_back();
    service.RequestCall(&call.context, &call.stream, queue.get(), queue.get(),
                        &call);
  };
  await();
  for (auto due = std::chrono::system_clock::now();; due += kPeriod) {
    void* tag = nullptr;
    bool ok = false;
    while (queue->AsyncNext(&tag, &ok, due) ==
           grpc::CompletionQueue::GOT_EVENT) {
      static_cast<Call*>(tag)->idle = ok;
      if (tag == &calls.back()) await();
    }
    for (Call& call : calls) {
      if (std::exchange(call.idle, false)) call.stream.Write(message, &call);
    }
  }
}

void ServeBareTcp(size_t bytes) {
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  if (bind(listener, reinterpret_cast<sockaddr*>(&address), size) != 0 ||
      listen(listener, SOMAXCONN) != 0)
    std::abort();
  getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size);
  Announce(ntohs(address.sin_port));

  const std::string message(bytes, 'x');
  const int on = 1;
  std::vector<int> sockets;
  for (auto due = std::chrono::steady_clock::now();; due += kPeriod) {
    std::this_thread::sleep_until(due);
    for (int accepted = 0;
         (accepted = accept4(listener, nullptr, nullptr, SOCK_NONBLOCK)) >= 0;)
      setsockopt(sockets.emplace_back(accepted), IPPROTO_TCP, TCP_NODELAY, &on,
                 sizeof on);
    for (const int socket : sockets)
      send(socket, message.data(), message.size(), MSG_NOSIGNAL);
  }
}

}  // namespace mien
