#ifndef MIEN_SERVICES_SPEECH_BABBLE_H_
#define MIEN_SERVICES_SPEECH_BABBLE_H_

#include <array>
#include <cstdint>
#include <span>

#include "services/context/random.h"
#include "services/speech/sound.h"

namespace mien {

// Made-up syllables, for a voice of which nothing is known but that it sounds.
class Babble {
 public:
  explicit Babble(uint64_t seed) : random_(seed, "speech") {}

  void Restart();
  // Moves on by `dt`, and keeps some syllables ready ahead.
  void Advance(float dt);

  float time_s() const { return time_s_; }
  std::span<const Sound> sounds() const { return {sounds_.data(), count_}; }

 private:
  void AddSyllable();

  Random random_;
  std::array<Sound, 8> sounds_;
  size_t count_ = 0;
  float time_s_ = 0;
  bool last_stressed_ = false;
};

}  // namespace mien

#endif  // MIEN_SERVICES_SPEECH_BABBLE_H_
