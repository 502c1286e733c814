#ifndef MIEN_SERVER_CLI_PLAY_ROOM_DISPLAY_H_
#define MIEN_SERVER_CLI_PLAY_ROOM_DISPLAY_H_

#include <string>
#include <vector>

#include "mien/v1/frame.pb.h"

namespace mien {

// Says who holds the floor and who looks at whom.
class RoomDisplay {
 public:
  // A terminal is redrawn in place. Anything else gets a line for each change.
  explicit RoomDisplay(bool in_terminal) : in_terminal_(in_terminal) {}

  // What to print to bring the display up to date. Often nothing.
  std::string Update(const v1::Roster& roster);

  // What to print at the end.
  std::string Erase() const { return in_terminal_ ? "\r\033[J" : ""; }

 private:
  bool in_terminal_;
  std::vector<std::string> shown_;
};

}  // namespace mien

#endif  // MIEN_SERVER_CLI_PLAY_ROOM_DISPLAY_H_
