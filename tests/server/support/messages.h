#ifndef MIEN_TESTS_SERVER_SUPPORT_MESSAGES_H_
#define MIEN_TESTS_SERVER_SUPPORT_MESSAGES_H_

#include <atomic>
#include <string>

#include <map>
#include "mien/v1/service.pb.h"
#include "proto/codec/pose.h"
#include "server/common/clock.h"

namespace mien {

// A clock that moves only when told to. It must outlive its readers.
class SteppedClock {
 public:
  Clock reader() {
    return [this] { return now_.load(); };
  }
  void Advance(Duration by) { now_ = now_.load() + by; }
  // Every room at 30 Hz then has exactly one tick due.
  void Step() { Advance(Duration(std::chrono::seconds(1)) / 30); }

 private:
  std::atomic<Duration> now_{std::chrono::hours(1)};
};

// These give requests in protobuf's text format.
std::string SendTo(const std::string& room, const std::string& inputs);
std::string SubscribeTo(const std::string& room,
                        const std::string& options = "");
// Inputs by which the characters "a" and "b" join, facing each other.
extern const char kPairJoins[];

// A ConnectRequest's bytes, from its text format.
std::string RequestBytes(const std::string& text);

// By tick and character.
using DecodedRoom = std::map<uint64_t, std::map<std::string, CharacterFrame>>;

// Decodes every frame of one room, failing the test unless each one either
// follows the last or has the roster and needs none before it.
DecodedRoom ExpectDecodable(const v1::ConnectResponse& stream);

}  // namespace mien

#endif  // MIEN_TESTS_SERVER_SUPPORT_MESSAGES_H_
