#ifndef MIEN_SERVICES_PROFILE_LIVE_PROFILE_H_
#define MIEN_SERVICES_PROFILE_LIVE_PROFILE_H_

#include <vector>

#include "mien/v1/profile.pb.h"

namespace mien {

// A profile whose numbers glide to new values, so that no change shows as a
// pop.
class LiveProfile {
 public:
  explicit LiveProfile(v1::Profile start) : current_(std::move(start)) {}
  LiveProfile(const LiveProfile&) = delete;
  LiveProfile& operator=(const LiveProfile&) = delete;

  // Its address is stable, but not that of its sections.
  const v1::Profile& get() const { return current_; }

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

  v1::Profile current_;
  std::vector<Glide> glides_;
  float elapsed_s_ = 0;
};

}  // namespace mien

#endif  // MIEN_SERVICES_PROFILE_LIVE_PROFILE_H_
