#ifndef MIEN_SERVICES_CONVERSATION_SIGHT_H_
#define MIEN_SERVICES_CONVERSATION_SIGHT_H_

#include <iterator>
#include <vector>

#include "services/context/readings.h"

namespace mien {

// Who cannot see whom, as producers report it.
class Sight {
 public:
  void Set(Slot observer, Slot target, bool hidden) {
    if (observer >= std::ssize(hidden_)) hidden_.resize(observer + 1);
    if (target >= std::ssize(hidden_[observer]))
      hidden_[observer].resize(target + 1);
    hidden_[observer][target] = hidden;
  }

  void Forget(Slot slot) {
    for (Slot observer = 0; observer < std::ssize(hidden_); ++observer) {
      if (observer == slot) hidden_[observer].clear();
      if (Hidden(observer, slot)) hidden_[observer][slot] = false;
    }
  }

  bool Hidden(Slot observer, Slot target) const {
    return observer < std::ssize(hidden_) &&
           target < std::ssize(hidden_[observer]) && hidden_[observer][target];
  }

 private:
  std::vector<std::vector<bool>> hidden_;
};

}  // namespace mien

#endif  // MIEN_SERVICES_CONVERSATION_SIGHT_H_
