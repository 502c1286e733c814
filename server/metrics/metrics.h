#ifndef MIEN_SERVER_METRICS_METRICS_H_
#define MIEN_SERVER_METRICS_METRICS_H_

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "server/common/clock.h"

namespace mien {

// One node's figures for Prometheus. None names a tenant or a room.
// Thread-safe.
class Metrics {
 public:
  enum Counter {
    kSentBytes,
    kReceivedBytes,
    kResyncs,
    kSkippedTicks,
    kRoomsResumed,
    kRoomsLost
  };
  enum Gauge { kRooms, kCharacters, kStreams, kRelayedRooms, kRedisUp };

  explicit Metrics(int workers);
  ~Metrics();

  void Count(Counter counter, double amount = 1);
  void Change(Gauge gauge, double by);
  void CountRefusal(absl::StatusCode code);
  // For the rooms that a worker has ticked in one go.
  void ObserveTicks(Duration work, Duration lateness);
  void SetLoad(int worker, double load, int relief);

  // In the exposition format.
  std::string Text() const;

 private:
  struct Series;
  std::unique_ptr<Series> series_;
};

}  // namespace mien

#endif  // MIEN_SERVER_METRICS_METRICS_H_
