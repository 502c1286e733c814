#ifndef MIEN_CLIENT_SDK_EXAMPLES_GAME_SERVER_DATAGRAM_H_
#define MIEN_CLIENT_SDK_EXAMPLES_GAME_SERVER_DATAGRAM_H_

// What the example's game server and its players say to each other. A player
// sends the name of a room, again and again, and gets that room's frames.

#include <arpa/inet.h>
#include <sys/socket.h>

#include <cstdint>

// It comes before each mien.v1.WatchResponse. Both numbers are big-endian.
struct DatagramHeader {
  // So that a player can drop what comes late or twice.
  uint32_t sequence;
  // Counts the rosters. A frame makes sense only with its own.
  uint32_t roster;
};

inline sockaddr_in Loopback(uint16_t port) {
  return {.sin_family = AF_INET,
          .sin_port = htons(port),
          .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

#endif  // MIEN_CLIENT_SDK_EXAMPLES_GAME_SERVER_DATAGRAM_H_
