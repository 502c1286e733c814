#ifndef MIEN_SERVICES_SPEECH_AUDIO_FEATURES_H_
#define MIEN_SERVICES_SPEECH_AUDIO_FEATURES_H_

#include <array>
#include <span>
#include <vector>

namespace mien {

inline constexpr int kAnalysisHz = 16000;
inline constexpr int kBandCount = 23;

// What the lip model is told of 25 ms of sound. Nothing in it depends on the
// recording's volume.
struct Features {
  static constexpr int kCount = kBandCount + 5;

  // The mel bands less the voice's usual spectrum; the level against the peak
  // and against the noise floor; the periodicity, now and lately; and the
  // voice's usual pitch, which hints at the size of its throat.
  std::array<float, kCount> values{};
  // From 0, for silence or steady noise, to 1, for the voice at its loudest.
  float loudness = 0;
  // Whether most of the sound is lower than any voice, as mains hum is.
  bool hum = false;
};

// Makes features every 10 ms, the first centred on the first sample.
class FeatureStream {
 public:
  FeatureStream();

  // `samples` are at kAnalysisHz.
  std::vector<Features> Push(std::span<const float> samples);

 private:
  Features Describe(std::span<const float> window);

  std::vector<float> held_;
  // In decibels. The floor falls at once and rises slowly, the peak the
  // reverse.
  float floor_db_ = 0;
  float peak_db_;
  std::array<float, kBandCount> usual_db_;
  // The frames that `usual_db_` is the mean of.
  float usual_frames_;
  float periodic_lately_ = 0;
  // In octaves from 150 Hz, and the frames that it is the mean of.
  float usual_pitch_ = 0;
  float pitched_frames_ = 1;
};

}  // namespace mien

#endif  // MIEN_SERVICES_SPEECH_AUDIO_FEATURES_H_
