#ifndef MIEN_SERVICES_CONVERSATION_INTERESTS_H_
#define MIEN_SERVICES_CONVERSATION_INTERESTS_H_

#include <span>
#include <vector>

#include "services/context/scene.h"

namespace mien {

// One listener's attention to the others. Anyone not listed is at 0.
class Interests {
 public:
  struct Entry {
    Slot target;
    float value;
    // What last made it worth a look. Unspecified if nothing has.
    v1::Reason reason;
  };

  // Makes room for `count` others, so that Raise() does not allocate.
  void Reserve(size_t count) { entries_.reserve(count); }
  void Raise(Slot target, float value, v1::Reason reason);
  // Scales every value but that of `spared`.
  void Fade(float factor, Slot spared);
  void Forget(Slot target);

  // The highest first; of equals, the one raised last.
  std::span<const Entry> entries() const { return entries_; }

 private:
  // Moves an entry that has gained on those before it to its place.
  void Promote(std::vector<Entry>::iterator entry);

  std::vector<Entry> entries_;
};

}  // namespace mien

#endif  // MIEN_SERVICES_CONVERSATION_INTERESTS_H_
