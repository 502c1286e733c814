#include <vector>

#include "benchmark/benchmark.h"
#include "services/speech/audio/lip_reader.h"
#include "services/speech/audio/opus_stream.h"
#include "services/speech/text/flite.h"
#include "services/speech/text/words.h"

namespace mien {
namespace {

constexpr char kText[] =
    "The bridge was out all of last week, and nobody told me until I had "
    "already packed the cart.";

void ReportSpeed(benchmark::State& state, double seconds) {
  state.counters["times_real_time"] = {
      seconds, benchmark::Counter::kIsIterationInvariantRate};
}

// The argument is the sample rate.
std::vector<float> Speech(const benchmark::State& state) {
  return Resampler(kVoiceRateHz, state.range(0))
      .Push(Synthesize(kText, "kal").samples, true);
}

void LipsFromAudio(benchmark::State& state) {
  const std::vector<float> samples = Speech(state);
  while (state.KeepRunning()) {
    SpeechChunk chunk;
    std::vector<SoundCosts> costs;
    LipReader(state.range(0)).Push(samples, true, chunk, costs);
  }
  ReportSpeed(state, static_cast<double>(samples.size()) / state.range(0));
}
BENCHMARK(LipsFromAudio)->Arg(16000)->Arg(24000)->Arg(48000);

void EncodeOpus(benchmark::State& state) {
  const std::vector<float> samples = Speech(state);
  while (state.KeepRunning()) OpusStream(state.range(0)).Push(samples, true);
  ReportSpeed(state, static_cast<double>(samples.size()) / state.range(0));
}
BENCHMARK(EncodeOpus)->Arg(24000);

void PronounceEnglish(benchmark::State& state) {
  while (state.KeepRunning()) Pronounce(kText, "en");
  ReportSpeed(state, NaturalLength(Pronounce(kText, "en")));
}
BENCHMARK(PronounceEnglish);

}  // namespace
}  // namespace mien
