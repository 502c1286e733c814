#include "services/conversation/stagger.h"

#include <algorithm>
#include <tuple>

namespace mien {

void Stagger(std::span<Reaction> reactions, float earliest, float gap,
             float window, float frame) {
  if (reactions.empty()) return;
  std::ranges::sort(reactions, {}, [](const Reaction& reaction) {
    return std::tuple(reaction.delay, reaction.listener);
  });
  const float first = std::max(earliest, reactions.front().delay);
  const auto gaps = static_cast<float>(reactions.size() - 1);
  if (gaps > 0) {
    // The margin keeps rounding from putting two in one frame.
    const float least = std::min(frame * 1.001f, window / gaps);
    gap = std::max(least, std::min(gap, (window - first) / gaps));
  }
  float next = first;
  float latest = window - gaps * gap;
  for (Reaction& reaction : reactions) {
    reaction.delay = std::min(std::max(reaction.delay, next), latest);
    next = reaction.delay + gap;
    latest += gap;
  }
}

}  // namespace mien
