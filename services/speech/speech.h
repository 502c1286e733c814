#ifndef MIEN_SERVICES_SPEECH_SPEECH_H_
#define MIEN_SERVICES_SPEECH_SPEECH_H_

#include <span>

#include "proto/codec/face_channels.h"
#include "services/context/parameters.h"
#include "services/context/random.h"

namespace mien {

// Moves a character's mouth in made-up syllables while it is voiced.
class Speech {
 public:
  explicit Speech(CharacterContext& context);
  static std::span<const Parameter> Parameters();

  // Cognition: writes the context's speech reading.
  void Read();
  // Expression: submits visemes, and turns the jaw bone.
  void ShapeLips();

 private:
  void StartSyllable();

  CharacterContext& context_;
  Random random_;
  FaceChannel consonant_ = kVisemeSil;
  FaceChannel vowel_ = kVisemeSil;
  float loudness_ = 0;
  float syllable_s_ = 0;
  float elapsed_s_ = 0;
  float jaw_ = 0;
};

}  // namespace mien

#endif  // MIEN_SERVICES_SPEECH_SPEECH_H_
