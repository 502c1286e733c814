// Drives 20 rooms over one stream, and relays their frames to players over UDP.
// Usage: game_server MIEN_ADDRESS UDP_PORT SECONDS [AVATAR]

#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "datagram.h"
#include "mien/client.h"

namespace {

constexpr int kRooms = 20;

class Relay {
 public:
  explicit Relay(int socket) : socket_(socket) {}

  // A real game sends only to players that it has let in.
  void Admit(const std::string& room, const sockaddr_in& player) {
    const std::lock_guard lock(mutex_);
    if (rooms_.contains(room)) rooms_[room].players[player.sin_port] = player;
  }

  void Pass(const std::string& name, const mien::v1::Frame& frame) {
    const std::lock_guard lock(mutex_);
    Room& room = rooms_[name];
    mien::v1::WatchResponse message;
    mien::v1::Frame& copy = *message.add_frames() = frame;
    if (frame.has_roster()) {
      room.roster = frame.roster();
      ++room.rosters;
    }
    // The one datagram with the roster could be lost, or a player come late.
    if (++room.sequence % 10 == 0) *copy.mutable_roster() = room.roster;
    const DatagramHeader header = {htonl(room.sequence), htonl(room.rosters)};
    std::string datagram(reinterpret_cast<const char*>(&header), sizeof header);
    message.AppendToString(&datagram);
    for (const auto& [port, player] : room.players)
      sendto(socket_, datagram.data(), datagram.size(), 0,
             reinterpret_cast<const sockaddr*>(&player), sizeof player);
  }

 private:
  struct Room {
    mien::v1::Roster roster;
    uint32_t rosters = 0;
    uint32_t sequence = 0;
    std::map<uint16_t, sockaddr_in> players;
  };

  const int socket_;
  std::mutex mutex_;
  std::map<std::string, Room> rooms_;
};

std::string RoomName(int index) {
  return std::string("table-").append(std::to_string(index));
}

std::vector<mien::v1::Input> Cast(const char* avatar) {
  std::vector<mien::v1::Input> inputs;
  for (const auto& [id, x] : {std::pair("ann", -0.6F), std::pair("bo", 0.6F)}) {
    mien::v1::Join& join = *inputs.emplace_back().mutable_join();
    join.set_id(id);
    join.set_transient(true);
    join.mutable_rig()->set_avatar(avatar);
    join.mutable_placement()->mutable_position()->set_x(x);
  }
  return inputs;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4)
    return std::fputs(
               "usage: game_server MIEN_ADDRESS UDP_PORT SECONDS [AVATAR]\n",
               stderr),
           2;
  const char* avatar = argc > 4 ? argv[4] : "builtin/0";
  const int udp = socket(AF_INET, SOCK_DGRAM, 0);
  const sockaddr_in address = Loopback(std::atoi(argv[2]));
  if (bind(udp, reinterpret_cast<const sockaddr*>(&address), sizeof address) !=
      0)
    return std::perror("bind"), 1;
  const timeval patience = {.tv_usec = 100'000};
  setsockopt(udp, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);

  Relay relay(udp);
  const auto complain = [](const absl::Status& status) {
    if (!status.ok()) std::fprintf(stderr, "%s\n", status.ToString().c_str());
  };
  mien::Client client({
      .address = argv[1],
      // A server that has restarted has empty rooms, so join on each
      // connection.
      .on_connection =
          [&](const absl::Status& status) {
            complain(status);
            for (int i = 0; i < kRooms && status.ok(); ++i)
              complain(client.Send(RoomName(i), Cast(avatar)));
          },
      .on_error = complain,
      .on_frame =
          [&](const std::string& room, const mien::v1::Frame& frame) {
            relay.Pass(room, frame);
          },
  });
  if (!client.WaitForConnection().ok()) return 1;
  for (int i = 0; i < kRooms; ++i) {
    mien::v1::WatchRequest watch;
    watch.set_room(RoomName(i));
    watch.set_self_contained(true);
    watch.set_omit_rigs(true);
    client.Subscribe(watch);
  }

  double next_line_s = mien::Now() + 0.5;
  int lines = 0;
  for (const double end_s = mien::Now() + std::atof(argv[3]);
       mien::Now() < end_s;) {
    char room[128];
    sockaddr_in player;
    socklen_t length = sizeof player;
    const ssize_t size =
        recvfrom(udp, room, sizeof room, 0,
                 reinterpret_cast<sockaddr*>(&player), &length);
    if (size > 0) relay.Admit(std::string(room, size), player);
    if (mien::Now() < next_line_s) continue;
    next_line_s += 3;
    mien::v1::Speak line;
    line.set_id(++lines % 2 ? "ann" : "bo");
    line.set_text("What a long way you have all come.");
    for (int i = 0; i < kRooms; ++i)
      complain(client.Speak(RoomName(i), line).status());
  }
}
