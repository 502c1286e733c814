#ifndef MIEN_SERVER_CLUSTER_REDIS_H_
#define MIEN_SERVER_CLUSTER_REDIS_H_

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"
#include "server/common/clock.h"

struct redisContext;  // NOLINT(readability-identifier-naming)

namespace mien {

struct RedisAddress {
  // redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or HOST:PORT.
  static absl::StatusOr<RedisAddress> Parse(const std::string& url);

  std::string host;
  int port = 6379;
  std::string user;
  std::string password;
  int database = 0;
};

// A string or number as text, or an array.
struct RedisValue {
  // Empty where there is none.
  const RedisValue& operator[](size_t index) const;

  std::string text;
  std::vector<RedisValue> items;
};

// Runs one Lua script on a connection and thread of its own. Calls are
// pipelined in order, and fail at once while Redis cannot be reached.
// Thread-safe.
class Redis {
 public:
  using Answer = std::function<void(absl::StatusOr<RedisValue>)>;

  Redis(RedisAddress address, std::string script);
  ~Redis();

  // `answer` is called on that thread.
  void Run(std::vector<std::string> arguments, Answer answer);
  // Calls that have not begun are dropped.
  void Stop();

  // The address from which this machine reaches Redis, and so most likely the
  // other nodes.
  static absl::StatusOr<std::string> LocalIp(const RedisAddress& address);

 private:
  struct Call {
    std::vector<std::string> arguments;
    Answer answer;
  };
  using Context = std::unique_ptr<redisContext, void (*)(redisContext*)>;

  void Work();
  absl::Status Connect();
  void Append(const std::vector<std::string>& command);
  absl::StatusOr<RedisValue> Receive();

  const RedisAddress address_;
  const std::string script_;
  Context context_;
  std::string script_hash_;
  // Why there is no connection, and when to try again.
  absl::Status fault_;
  Duration retry_at_{};

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Call> calls_;
  bool stopped_ = false;
  std::jthread thread_;
};

}  // namespace mien

#endif  // MIEN_SERVER_CLUSTER_REDIS_H_
