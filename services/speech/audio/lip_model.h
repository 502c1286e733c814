#ifndef MIEN_SERVICES_SPEECH_AUDIO_LIP_MODEL_H_
#define MIEN_SERVICES_SPEECH_AUDIO_LIP_MODEL_H_

#include <span>

#include "services/speech/audio/features.h"
#include "services/speech/sound.h"

namespace mien {

// The frames that the model sees before and after the one that it judges.
inline constexpr int kFramesBehind = 13;
inline constexpr int kFramesAhead = 4;
inline constexpr int kContextFrames = kFramesBehind + 1 + kFramesAhead;

struct LipGuess {
  // The mouth that the true phones would give. Silence takes what is left.
  Visemes mouth;
  // How likely the sound being made is to be each viseme's.
  Visemes sound;
};

// A small neural network. tests/training makes its weights.
LipGuess GuessLips(std::span<const Features, kContextFrames> context);

}  // namespace mien

#endif  // MIEN_SERVICES_SPEECH_AUDIO_LIP_MODEL_H_
