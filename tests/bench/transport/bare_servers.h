#ifndef MIEN_TESTS_BENCH_TRANSPORT_BARE_SERVERS_H_
#define MIEN_TESTS_BENCH_TRANSPORT_BARE_SERVERS_H_

#include <cstddef>

namespace mien {

// The least that a server can do: write `bytes` to each connection 30 times a
// second. Each prints "port N", and runs on loopback until it is killed.

[[noreturn]] void ServeBareGrpc(size_t bytes);
[[noreturn]] void ServeBareTcp(size_t bytes);

}  // namespace mien

#endif  // MIEN_TESTS_BENCH_TRANSPORT_BARE_SERVERS_H_
