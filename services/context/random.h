#ifndef MIEN_SERVICES_CONTEXT_RANDOM_H_
#define MIEN_SERVICES_CONTEXT_RANDOM_H_

#include <cmath>
#include <cstdint>
#include <numbers>
#include <string_view>

namespace mien {

// FNV-1a. Unlike std::hash and absl::Hash, it is the same in every process.
constexpr uint64_t StableHash(std::string_view text, uint64_t seed = 0) {
  uint64_t hash = seed ^ 0xcbf29ce484222325;
  for (const char c : text)
    hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001b3;
  return hash;
}

// SplitMix64. Each module of each character has a stream of its own, so that a
// newcomer changes nobody else's draws.
class Random {
 public:
  Random(uint64_t seed, std::string_view stream)
      : state_(StableHash(stream, seed)) {}

  uint64_t Next() {
    uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  // In [0, 1).
  float Unit() { return static_cast<float>(Next() >> 40) * 0x1p-24f; }
  float Uniform(float low, float high) { return low + (high - low) * Unit(); }
  // In [0, count).
  int Below(int count) { return static_cast<int>(Next() % count); }
  bool Chance(float probability) { return Unit() < probability; }
  float Normal(float mean, float deviation) {
    const float radius = std::sqrt(-2 * std::log(1 - Unit()));
    return mean + deviation * radius *
                      std::cos(2 * std::numbers::pi_v<float> * Unit());
  }
  // Skewed right, as human intervals are. `spread` is the logarithm's
  // deviation.
  float LogNormal(float median, float spread) {
    return median * std::exp(Normal(0, spread));
  }

 private:
  uint64_t state_;
};

}  // namespace mien

#endif  // MIEN_SERVICES_CONTEXT_RANDOM_H_
