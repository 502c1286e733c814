#include "services/speech/audio/lip_model.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <string>
#include <vector>

#include "absl/strings/escaping.h"

namespace mien {
namespace {

// Frames from the one judged.
constexpr int kTaps[] = {-13, -9, -6, -3, -1, 0, 1, 2, 4};
constexpr int kInputs = std::size(kTaps) * Features::kCount;
constexpr int kFirst = 144;
constexpr int kSecond = 96;
// The two sets of visemes, padded.
constexpr int kOutputs = 32;

// For each layer and each of its outputs: a float bias, a float scale, and a
// signed byte for each input.
constexpr char kWeights[] =
#include "services/speech/audio/lip_weights.inc"
    ;

template <int Inputs, int Outputs>
struct Layer {
  explicit Layer(const char*& bytes) {
    for (int output = 0; output < Outputs; ++output) {
      float scale;
      std::memcpy(&biases[output], bytes, sizeof(float));
      std::memcpy(&scale, bytes + sizeof(float), sizeof(float));
      bytes += 2 * sizeof(float);
      for (auto& row : weights)
        row[output] = scale * static_cast<int8_t>(*bytes++);
    }
  }

  // Inputs below `least` count as that.
  std::array<float, Outputs> Apply(const std::array<float, Inputs>& inputs,
                                   float least) const {
    static_assert(Inputs % 4 == 0);
    std::array<float, Outputs> sums = biases;
    for (int i = 0; i < Inputs; i += 4) {
      const auto input = [&](int k) { return std::max(inputs[i + k], least); };
      const float a = input(0), b = input(1), c = input(2), d = input(3);
      for (int k = 0; k < Outputs; ++k) {
        sums[k] += (a * weights[i][k] + b * weights[i + 1][k]) +
                   (c * weights[i + 2][k] + d * weights[i + 3][k]);
      }
    }
    return sums;
  }

  alignas(16) std::array<float, Outputs> biases;
  alignas(16) std::array<std::array<float, Outputs>, Inputs> weights;
};

struct Network {
  explicit Network(const char* bytes)
      : first(bytes), second(bytes), last(bytes) {}

  Layer<kInputs, kFirst> first;
  Layer<kFirst, kSecond> second;
  Layer<kSecond, kOutputs> last;
};

const Network* LoadNetwork() {
  std::string bytes;
  absl::Base64Unescape(kWeights, &bytes);
  return new Network(bytes.data());
}

Visemes Softmax(const float* logits) {
  const float highest = *std::max_element(logits, logits + kVisemeCount);
  Visemes shares;
  float sum = 0;
  for (int i = 0; i < kVisemeCount; ++i)
    sum += shares[i] = std::exp(logits[i] - highest);
  for (float& share : shares) share /= sum;
  return shares;
}

}  // namespace

LipGuess GuessLips(std::span<const Features, kContextFrames> context) {
  static const Network* const network = LoadNetwork();
  std::array<float, kInputs> inputs;
  auto* next = inputs.begin();
  for (const int tap : kTaps)
    next = std::ranges::copy(context[kFramesBehind + tap].values, next).out;
  const auto logits = network->last.Apply(
      network->second.Apply(network->first.Apply(inputs, -INFINITY), 0), 0);
  return {Softmax(&logits[0]), Softmax(&logits[kOutputs / 2])};
}

}  // namespace mien
