#ifndef MIEN_SERVER_ACCESS_PERMISSIONS_H_
#define MIEN_SERVER_ACCESS_PERMISSIONS_H_

#include "absl/status/status.h"
#include "server/access/grant.h"

namespace mien {

namespace v1 {
class ConnectRequest;
}  // namespace v1

// The room that a request is for, or null.
const std::string* RoomOf(const v1::ConnectRequest& request);

// The one place that says who may do what.
absl::Status Permit(const Grant& grant, const v1::ConnectRequest& request);

}  // namespace mien

#endif  // MIEN_SERVER_ACCESS_PERMISSIONS_H_
