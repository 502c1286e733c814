#include "services/conversation/addressing.h"

#include <cmath>
#include <iterator>

#include "mien/v1/profile.pb.h"

namespace mien {
namespace {

// 0 is no match, 1 a mention, 2 a call.
int NameRank(std::span<const Token> tokens, size_t first, size_t length) {
  const Token& last = tokens[first + length - 1];
  const bool opens = first == 0 || tokens[first - 1].mark != Token::Mark::kNone;
  const bool closes = last.mark != Token::Mark::kNone;
  if (opens && closes) return 2;
  // A label such as "A" or "2" is also an everyday word.
  return length == 1 && last.text.size() == 1 ? 0 : 1;
}

}  // namespace

void Addressing::IndexNames() {
  names_ = {};
  for (Slot slot = 0; slot < std::ssize(scene_.participants); ++slot) {
    const Participant& person = scene_.participants[slot];
    if (person.is_person())
      names_[Tokenize(person.name.empty() ? person.id : person.name)].push_back(
          slot);
  }
  names_stale_ = false;
}

Slot Addressing::Named(Slot speaker, std::span<const Token> tokens) {
  if (names_stale_) IndexNames();
  const glm::vec3& here = scene_.participants[speaker].position;
  const auto distance = [&](Slot slot) {
    return GroundDistance(scene_.participants[slot].position, here);
  };
  Slot named = kNobody;
  int best_rank = 1;
  for (size_t first = 0; first < tokens.size(); ++first) {
    names_.Match(tokens.subspan(first), [&](size_t length,
                                            const std::vector<Slot>& bearers) {
      const int rank = NameRank(tokens, first, length);
      if (rank < best_rank) return;
      Slot nearest = kNobody;
      for (const Slot slot : bearers) {
        if (slot != speaker &&
            (nearest == kNobody || distance(slot) < distance(nearest)))
          nearest = slot;
      }
      if (nearest == kNobody) return;
      named = nearest;
      best_rank = rank;
    });
  }
  return named;
}

// Someone in a ring who faces its middle talks to all, not to whoever happens
// to stand opposite.
bool Addressing::FacesMiddleOfRing(Slot speaker) const {
  constexpr int kLeastRing = 4;
  constexpr float kRadiusTolerance = 0.15f;
  constexpr float kCosineOfFiveDegrees = 0.996f;
  glm::vec3 middle{0};
  int count = 0;
  for (const Participant& person : scene_.participants) {
    if (!person.is_person()) continue;
    middle += person.position;
    ++count;
  }
  middle /= count;
  const Participant& self = scene_.participants[speaker];
  if (count < kLeastRing ||
      GroundCosine(Front(self), middle - self.position) < kCosineOfFiveDegrees)
    return false;
  const float radius = GroundDistance(self.position, middle);
  return std::ranges::all_of(
      scene_.participants, [&](const Participant& person) {
        return !person.is_person() ||
               std::abs(GroundDistance(person.position, middle) - radius) <
                   kRadiusTolerance * radius;
      });
}

Slot Addressing::Faced(Slot speaker) const {
  const v1::FloorProfile& profile = scene_.profile->floor();
  const Participant& self = scene_.participants[speaker];
  const glm::vec3 front = Front(self);
  Slot faced = kNobody;
  float best = std::cos(glm::radians(profile.facing_deg()));
  for (Slot slot = 0; slot < std::ssize(scene_.participants); ++slot) {
    const Participant& other = scene_.participants[slot];
    if (!other.is_person()) continue;
    const glm::vec3 offset = other.position - self.position;
    const float distance = glm::length(offset);
    if (distance < 0.01f || distance > profile.facing_m()) continue;
    // Of two in line, the nearer.
    const float score = GroundCosine(front, offset) - 1e-4f * distance;
    if (score <= best || !self.Sees(slot) || !other.Sees(speaker)) continue;
    best = score;
    faced = slot;
  }
  return faced == kNobody || FacesMiddleOfRing(speaker) ? kNobody : faced;
}

}  // namespace mien
