#include "services/conversation/interests.h"

#include <algorithm>

namespace mien {

void Interests::Promote(std::vector<Entry>::iterator entry) {
  for (; entry != entries_.begin() && entry[-1].value <= entry->value; --entry)
    std::iter_swap(entry - 1, entry);
}

void Interests::Raise(Slot target, float value, v1::Reason reason) {
  auto entry = std::ranges::find(entries_, target, &Entry::target);
  if (entry == entries_.end())
    entry = entries_.insert(entry, {target, 0, reason});
  if (value < entry->value) return;
  entry->value = value;
  if (reason != v1::Reason{}) entry->reason = reason;
  Promote(entry);
}

void Interests::Fade(float factor, Slot spared) {
  constexpr float kNegligible = 0.005f;
  for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
    if (entry->target == spared) {
      Promote(entry);
    } else {
      entry->value *= factor;
    }
  }
  while (!entries_.empty() && entries_.back().value < kNegligible)
    entries_.pop_back();
}

void Interests::Forget(Slot target) {
  std::erase_if(entries_, [target](const Entry& entry) {
    return entry.target == target;
  });
}

}  // namespace mien
