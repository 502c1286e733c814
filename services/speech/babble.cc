#include "services/speech/babble.h"

#include <algorithm>
#include <iterator>

namespace mien {
namespace {

// Each about as often as in speech.
constexpr FaceChannel kConsonants[] = {
    kVisemePp, kVisemePp, kVisemeFf, kVisemeTh, kVisemeDd,
    kVisemeDd, kVisemeDd, kVisemeKk, kVisemeCh, kVisemeSs,
    kVisemeSs, kVisemeNn, kVisemeNn, kVisemeRr};
constexpr FaceChannel kVowels[] = {kVisemeAa, kVisemeAa, kVisemeE, kVisemeE,
                                   kVisemeI,  kVisemeI,  kVisemeO, kVisemeU};
// No sound shows for longer than this after its end.
constexpr float kPastS = 0.25f;

}  // namespace

void Babble::Restart() {
  count_ = 0;
  time_s_ = 0;
}

void Babble::Advance(float dt) {
  time_s_ += dt;
  if (count_ > 0 && sounds_[1].end_s < time_s_ - kPastS) {
    // Times stay small, and so exact, however long it goes on.
    const float shift_s = sounds_[1].end_s;
    std::shift_left(sounds_.begin(), sounds_.end(), 2);
    count_ -= 2;
    time_s_ -= shift_s;
    for (Sound& sound : sounds_) {
      sound.start_s -= shift_s;
      sound.end_s -= shift_s;
    }
  }
  while (count_ < sounds_.size()) AddSyllable();
}

void Babble::AddSyllable() {
  last_stressed_ = !last_stressed_ && random_.Chance(0.4f);
  const float start_s = count_ == 0 ? 0 : sounds_[count_ - 1].end_s;
  const float vowel_s = start_s + random_.Uniform(0.07f, 0.11f);
  const float end_s =
      vowel_s + (last_stressed_ ? random_.Uniform(0.14f, 0.22f)
                                : random_.Uniform(0.08f, 0.13f));
  sounds_[count_++] = {start_s, vowel_s,
                       kConsonants[random_.Below(std::size(kConsonants))]};
  sounds_[count_++] = {vowel_s, end_s,
                       kVowels[random_.Below(std::size(kVowels))],
                       random_.Uniform(0.65f, 0.95f),
                       last_stressed_ ? random_.Uniform(kAccented, 1) : 0};
}

}  // namespace mien
