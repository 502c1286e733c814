#ifndef MIEN_SERVER_NODE_NODE_H_
#define MIEN_SERVER_NODE_NODE_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/common/listener.h"
#include "server/rooms/room_host.h"

namespace mien {

class AssetFolder;
class Loader;
class SetLibrary;
class SpeechDesks;
struct Backend;

struct NodeOptions {
  // HOST:PORT. With port 0 the system picks one.
  std::string grpc_address = "127.0.0.1:0";
  std::string http_address = "127.0.0.1:0";
  std::string assets;
  std::vector<std::string> allowed_hosts;
  std::vector<std::string> allowed_origins;
  RoomOptions rooms;
};

// One running server: rooms, and the two listeners in front of them.
class Node {
 public:
  static absl::StatusOr<std::unique_ptr<Node>> Start(
      const NodeOptions& options);
  // Tells clients that the server is stopping, and ends every thread.
  ~Node();

  std::string grpc_address() const { return grpc_->address().ToString(); }
  std::string http_address() const { return http_->address().ToString(); }

 private:
  explicit Node(const NodeOptions& options);

  std::unique_ptr<AssetFolder> assets_;
  std::unique_ptr<SetLibrary> sets_;
  std::unique_ptr<Loader> loader_;
  std::unique_ptr<SpeechDesks> speech_;
  std::unique_ptr<RoomHost> rooms_;
  std::unique_ptr<Backend> backend_;
  std::unique_ptr<Listener> grpc_;
  std::unique_ptr<Listener> http_;
};

}  // namespace mien

#endif  // MIEN_SERVER_NODE_NODE_H_
