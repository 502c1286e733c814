#ifndef MIEN_SERVER_COMMON_LISTENER_H_
#define MIEN_SERVER_COMMON_LISTENER_H_

#include "server/common/address.h"

namespace mien {

// A transport that is accepting connections.
class Listener {
 public:
  virtual ~Listener() = default;

  // With the port that was bound.
  virtual Address address() const = 0;
  // Ends every connection and thread. It must be called once, and the listener
  // kept until nothing can post to its loops.
  virtual void Stop() = 0;
};

}  // namespace mien

#endif  // MIEN_SERVER_COMMON_LISTENER_H_
