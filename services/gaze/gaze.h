#ifndef MIEN_SERVICES_GAZE_GAZE_H_
#define MIEN_SERVICES_GAZE_GAZE_H_

#include <span>

#include "services/context/parameters.h"

namespace mien {

class Gaze {
 public:
  explicit Gaze(CharacterContext& context) : context_(context) {}
  static std::span<const Parameter> Parameters() { return {}; }
  void Think() { context_.gaze.target = context_.self().attention.target; }
  void Solve() {}

 private:
  CharacterContext& context_;
};

}  // namespace mien

#endif  // MIEN_SERVICES_GAZE_GAZE_H_
