#ifndef MIEN_SERVER_CLI_PLAY_STANDING_INPUTS_H_
#define MIEN_SERVER_CLI_PLAY_STANDING_INPUTS_H_

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "mien/v1/input.pb.h"

namespace mien {

// The inputs so far that still hold, from which a room can be set up again: to
// start in the middle of a file, or after its server has restarted.
class StandingInputs {
 public:
  void Add(const v1::Input& input);

  // In their first order.
  std::vector<v1::Input> Inputs() const;

 private:
  // Whom an input is about, its kind, and what else keeps it from replacing
  // another.
  using Key = std::tuple<std::string, v1::Input::KindCase, std::string>;
  struct Kept {
    uint64_t order = 0;
    v1::Input input;
  };

  void Keep(const v1::Input& input, const std::string& detail = "");
  void Move(const v1::Move& move);
  void Remove(const std::string& id);

  std::map<Key, Kept> kept_;
  uint64_t count_ = 0;
};

}  // namespace mien

#endif  // MIEN_SERVER_CLI_PLAY_STANDING_INPUTS_H_
