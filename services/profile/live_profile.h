#ifndef MIEN_SERVICES_PROFILE_LIVE_PROFILE_H_
#define MIEN_SERVICES_PROFILE_LIVE_PROFILE_H_

#include <memory>
#include <vector>

#include "mien/v1/profile.pb.h"

namespace mien {

// A profile whose numbers glide to new values, so that no change shows as a
// pop.
class LiveProfile {
 public:
  // It uses `start` itself until the first Set. Rooms that share the default
  // profile then share its cache lines.
  explicit LiveProfile(const v1::Profile& start) : current_(&start) {}
  LiveProfile(const LiveProfile&) = delete;
  LiveProfile& operator=(const LiveProfile&) = delete;

  // Valid until the next Set.
  const v1::Profile& get() const { return *current_; }

  // All but the numbers change at once; with `glide` false, they do too.
  void Set(v1::Profile target, bool glide);
  void Update(float dt) {
    if (!glides_.empty()) Advance(dt);
  }

 private:
  struct Glide {
    google::protobuf::Message* section;
    const google::protobuf::FieldDescriptor* field;
    float from;
    float to;
  };

  void FindGlides(const google::protobuf::Message& from,
                  google::protobuf::Message& to);
  void Advance(float dt);

  const v1::Profile* current_;
  std::unique_ptr<v1::Profile> own_;
  std::vector<Glide> glides_;
  float elapsed_s_ = 0;
};

}  // namespace mien

#endif  // MIEN_SERVICES_PROFILE_LIVE_PROFILE_H_
