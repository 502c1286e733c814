#include "services/speech/speech.h"

#include <iterator>

#include "services/context/smoothing.h"
#include "services/pose/rotation.h"

namespace mien {
namespace {

constexpr FaceChannel kConsonants[] = {
    kVisemePp, kVisemeFf, kVisemeTh, kVisemeDd, kVisemeDd, kVisemeKk,
    kVisemeCh, kVisemeSs, kVisemeNn, kVisemeNn, kVisemeRr};
constexpr FaceChannel kVowels[] = {kVisemeAa, kVisemeAa, kVisemeE, kVisemeE,
                                   kVisemeI,  kVisemeO,  kVisemeU};
constexpr float kConsonantShare = 0.38f;
// For a shape to go from nothing to full.
constexpr float kShapeS = 0.1f;
constexpr float kJawOpenDegrees = 10;

constexpr Parameter kParameters[] = {
    {"talking",
     [](const CharacterContext& context) {
       return context.speech.talking ? 1.0f : 0.0f;
     }},
    {"speechEnergy",
     [](const CharacterContext& context) { return context.speech.energy; }}};

}  // namespace

Speech::Speech(CharacterContext& context)
    : context_(context), random_(context.self().seed, "speech") {}

std::span<const Parameter> Speech::Parameters() { return kParameters; }

void Speech::Read() {
  SpeechReading& reading = context_.speech;
  reading.talking = context_.self().voiced;
  const float dt = context_.scene.dt;
  if (reading.talking) {
    elapsed_s_ += dt;
    if (elapsed_s_ >= syllable_s_) StartSyllable();
  } else {
    elapsed_s_ = syllable_s_ = loudness_ = 0;
  }
  Ramp(reading.energy, loudness_, 0.3f, dt);
  Ramp(reading.stress, loudness_ > 0.8f ? 1 : 0, 0.15f, dt);
}

void Speech::StartSyllable() {
  elapsed_s_ -= syllable_s_;
  const bool stressed = random_.Chance(0.3f);
  syllable_s_ =
      stressed ? random_.Uniform(0.24f, 0.34f) : random_.Uniform(0.16f, 0.24f);
  loudness_ = stressed ? random_.Uniform(0.8f, 1) : random_.Uniform(0.4f, 0.7f);
  consonant_ = kConsonants[random_.Below(std::size(kConsonants))];
  vowel_ = kVowels[random_.Below(std::size(kVowels))];
}

void Speech::ShapeLips() {
  const bool in_vowel = elapsed_s_ > kConsonantShare * syllable_s_;
  const FaceChannel shape = in_vowel ? vowel_ : consonant_;
  const float weight =
      context_.speech.talking ? (in_vowel ? loudness_ : 0.9f) : 0;
  const float dt = context_.scene.dt;
  for (int i = kVisemePp; i <= kVisemeU; ++i) {
    Ramp(context_.face.lips[i], i == shape ? weight : 0, kShapeS, dt);
  }
  Ramp(jaw_, in_vowel ? weight : 0, kShapeS, dt);
  context_.pose.rotations.Set(kJaw, Turn({jaw_ * kJawOpenDegrees, 0, 0}));
}

}  // namespace mien
