// Plays one room from the game server's datagrams, and loses a fifth of them on
// purpose. It needs no gRPC.
// Usage: player UDP_PORT ROOM SECONDS

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <random>
#include <string>

#include "datagram.h"
#include "mien/playback.h"

namespace {

double Seconds() {
  return std::chrono::duration<double>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4)
    return std::fputs("usage: player UDP_PORT ROOM SECONDS\n", stderr), 2;
  const int udp = socket(AF_INET, SOCK_DGRAM, 0);
  const sockaddr_in server = Loopback(std::atoi(argv[1]));
  const timeval frame_time = {.tv_usec = 16'000};
  setsockopt(udp, SOL_SOCKET, SO_RCVTIMEO, &frame_time, sizeof frame_time);

  mien::v1::WatchRequest watch;
  watch.set_room(argv[2]);
  mien::Playback playback;
  playback.Follow(watch);

  std::minstd_rand random;
  DatagramHeader last = {};
  mien::RoomSample room;
  std::map<std::string, float> widest_jaw;
  double hello_s = 0;
  for (const double end_s = Seconds() + std::atof(argv[3]);
       Seconds() < end_s;) {
    if (Seconds() > hello_s) {
      sendto(udp, argv[2], std::strlen(argv[2]), 0,
             reinterpret_cast<const sockaddr*>(&server), sizeof server);
      hello_s = Seconds() + 0.2;
    }
    struct {
      DatagramHeader header;
      char message[1 << 16];
    } datagram;
    const int size = static_cast<int>(recv(udp, &datagram, sizeof datagram, 0) -
                                      sizeof datagram.header);
    mien::v1::WatchResponse message;
    if (size > 0 && random() % 5 != 0 &&
        ntohl(datagram.header.sequence) > ntohl(last.sequence) &&
        message.ParseFromArray(datagram.message, size) &&
        message.frames_size() == 1 &&
        (datagram.header.roster == last.roster ||
         message.frames(0).has_roster())) {
      last = datagram.header;
      if (const absl::Status status = playback.Add(message, Seconds());
          !status.ok())
        std::fprintf(stderr, "%s\n", status.ToString().c_str());
    }
    // A game draws here. It puts each character on its avatar with
    // BoundRig::Apply.
    playback.Sample(watch.room(), Seconds(), room);
    for (const mien::CharacterSample& character : room.characters) {
      const auto& face = character.frame.face;
      widest_jaw[character.id] =
          std::max({widest_jaw[character.id], face[mien::kJawOpen],
                    face[mien::kVisemeAa]});
    }
  }
  for (const auto& [id, jaw] : widest_jaw)
    std::printf("%s %s\n", id.c_str(), jaw > 0.2F ? "spoke" : "listened");
  return widest_jaw.empty() ? 1 : 0;
}
