#include "services/speech/audio/features.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <numbers>

#include "kiss_fftr.h"

namespace mien {
namespace {

constexpr int kHop = 160;
constexpr int kWindow = 400;
constexpr int kFftSize = 512;
// Periodicity is judged below 2 kHz, at a quarter of the rate.
constexpr int kPitchSize = kFftSize / 4;
constexpr int kShortestLag = 9;
constexpr int kLongestLag = 56;
constexpr float kPitched = 0.3f;

constexpr float kSilentDb = -72;
// In a frame.
constexpr float kPeakFallDb = 0.02f;
constexpr float kFloorRiseDb = 0.03f;
constexpr float kLoudnessRangeDb = 24;

using Spectrum = std::array<float, kFftSize / 2 + 1>;
using Plan = std::unique_ptr<kiss_fftr_state, decltype(&std::free)>;

struct Pitch {
  float periodicity = 0;
  float hz = 0;
};

float Mel(float hz) { return std::log(1 + hz / 700); }
float Decibels(float power) { return 4.342945f * std::log(power + 1e-11f); }

// A plan holds scratch space, so each thread has its own.
struct Analyser {
  Analyser() {
    for (int i = 0; i < kWindow; ++i) {
      const float sine =
          std::sin(std::numbers::pi_v<float> * (i + 0.5f) / kWindow);
      hann[i] = sine * sine * 4 / kWindow;
    }
    for (size_t bin = 0; bin < places.size(); ++bin) {
      places[bin] =
          (Mel(static_cast<float>(bin) * kAnalysisHz / kFftSize) - Mel(70)) /
          (Mel(7200) - Mel(70)) * (kBandCount + 1);
    }
  }

  Spectrum Power(std::span<const float> window) const {
    std::array<float, kFftSize> padded{};
    for (int i = 0; i < kWindow; ++i) padded[i] = window[i] * hann[i];
    std::array<kiss_fft_cpx, kFftSize / 2 + 1> bins;
    kiss_fftr(forward.get(), padded.data(), bins.data());
    Spectrum power;
    for (size_t i = 0; i < power.size(); ++i)
      power[i] = bins[i].r * bins[i].r + bins[i].i * bins[i].i;
    return power;
  }

  // Overlapping triangles. The first and the last are only their neighbours'
  // feet.
  std::array<float, kBandCount + 2> Bands(const Spectrum& power) const {
    std::array<float, kBandCount + 2> bands{};
    for (size_t bin = 0; bin < power.size(); ++bin) {
      if (places[bin] < 0 || places[bin] >= kBandCount + 1) continue;
      const int band = static_cast<int>(places[bin]);
      bands[band] += power[bin] * (band + 1 - places[bin]);
      bands[band + 1] += power[bin] * (places[bin] - band);
    }
    return bands;
  }

  // The highest autocorrelation at a voice's pitch. Taking magnitudes, not
  // powers, keeps a rumble from looking periodic.
  Pitch FindPitch(const Spectrum& power) const {
    std::array<kiss_fft_cpx, kPitchSize / 2 + 1> bins{};
    for (size_t i = 3; i + 1 < bins.size(); ++i)
      bins[i].r = std::sqrt(power[i]);
    std::array<float, kPitchSize> lags;
    kiss_fftri(inverse.get(), bins.data(), lags.data());
    const float* best =
        std::max_element(&lags[kShortestLag], &lags[kLongestLag]);
    return {*best / (lags[0] + 1e-7f),
            kAnalysisHz / 4.0f / (best - lags.data())};
  }

  Plan forward{kiss_fftr_alloc(kFftSize, 0, nullptr, nullptr), std::free};
  Plan inverse{kiss_fftr_alloc(kPitchSize, 1, nullptr, nullptr), std::free};
  std::array<float, kWindow> hann;
  // Where each bin lies among the bands.
  Spectrum places;
};

}  // namespace

FeatureStream::FeatureStream()
    : held_(kWindow / 2), peak_db_(kSilentDb), usual_frames_(30) {
  for (int band = 0; band < kBandCount; ++band)
    usual_db_[band] = -10 - 1.2f * band;
}

std::vector<Features> FeatureStream::Push(std::span<const float> samples) {
  std::vector<float> input = std::move(held_);
  input.insert(input.end(), samples.begin(), samples.end());
  std::vector<Features> frames;
  size_t start = 0;
  for (; start + kWindow <= input.size(); start += kHop)
    frames.push_back(Describe(std::span(input).subspan(start, kWindow)));
  held_.assign(input.begin() + start, input.end());
  return frames;
}

Features FeatureStream::Describe(std::span<const float> window) {
  thread_local const Analyser analyser;
  const Spectrum power = analyser.Power(window);
  const auto bands = analyser.Bands(power);
  float total = 0;
  for (int band = 1; band <= kBandCount; ++band) total += bands[band];
  const float level_db = std::max(Decibels(total), kSilentDb);
  const auto [periodicity, pitch_hz] =
      level_db > kSilentDb ? analyser.FindPitch(power) : Pitch{};
  peak_db_ = std::max(peak_db_ - kPeakFallDb, level_db);
  floor_db_ = std::min(floor_db_ + kFloorRiseDb, level_db);
  periodic_lately_ = std::max(periodic_lately_ * 0.97f, periodicity);

  const float over_floor_db = level_db - floor_db_;
  const float under_peak_db = peak_db_ - level_db;
  const bool voiced = under_peak_db < 20 && over_floor_db > 10;
  if (voiced) usual_frames_ = std::min(usual_frames_ + 1, 400.0f);
  if (voiced && periodicity > kPitched) {
    pitched_frames_ = std::min(pitched_frames_ + 1, 200.0f);
    usual_pitch_ +=
        (std::log2(pitch_hz / 150) - usual_pitch_) / pitched_frames_;
  }
  Features features;
  auto& values = features.values;
  for (int band = 0; band < kBandCount; ++band) {
    const float band_db = Decibels(bands[band + 1]);
    if (voiced)
      usual_db_[band] += (band_db - level_db - usual_db_[band]) / usual_frames_;
    values[band] =
        1 + std::max(band_db - peak_db_ - usual_db_[band], -45.0f) / 15;
  }
  values[kBandCount] = 1 - std::min(under_peak_db, 50.0f) / 15;
  values[kBandCount + 1] = std::min(over_floor_db, 30.0f) / 10 - 2;
  values[kBandCount + 2] = 5 * periodicity - 1.5f;
  values[kBandCount + 3] = 5 * periodic_lately_ - 2;
  values[kBandCount + 4] = 2 * usual_pitch_;
  features.loudness = std::clamp(
      std::min(1 - under_peak_db / kLoudnessRangeDb, (over_floor_db - 6) / 10),
      0.0f, 1.0f);
  features.hum = power[1] + power[2] > 4 * total;
  return features;
}

}  // namespace mien
