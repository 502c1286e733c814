#ifndef MIEN_SERVER_SESSION_BACKEND_H_
#define MIEN_SERVER_SESSION_BACKEND_H_

#include "server/common/clock.h"
#include "server/common/limits.h"

namespace mien {

class AssetFolder;
class Loader;
class RoomHost;
class SetLibrary;
class SpeechDesks;

// What all of a server's connections share. It outlives them.
struct Backend {
  Limits limits;
  Clock clock;
  RoomHost& rooms;
  AssetFolder& assets;
  SetLibrary& sets;
  Loader& loader;
  SpeechDesks& speech;
};

}  // namespace mien

#endif  // MIEN_SERVER_SESSION_BACKEND_H_
