#include "tests/services/speech/speech_room.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

#include "mien/v1/service.pb.h"
#include "services/rig/viseme_shapes.h"
#include "services/speech/text/flite.h"
#include "tests/support/matchers.h"

namespace mien {

SpeechRoom::SpeechRoom(int tick_rate_hz) : TestRoom(tick_rate_hz) {
  Join("a", "CHARACTER", {0, 0, 0});
  Tick();
}

absl::Status SpeechRoom::TrySay(v1::Speak speak) {
  speak.set_id("a");
  v1::SendRequest request;
  *request.add_inputs()->mutable_speak() = std::move(speak);
  return TrySend(request);
}
absl::Status SpeechRoom::TrySay(const std::string& fields) {
  return TrySay(Parse<v1::Speak>(fields));
}
void SpeechRoom::Say(const std::string& fields) {
  EXPECT_TRUE(IsOk(TrySay(fields))) << fields;
}
void SpeechRoom::Say(const v1::Speak& speak) {
  EXPECT_TRUE(IsOk(TrySay(speak)));
}
void SpeechRoom::Control(const std::string& action, const std::string& fields) {
  Send("control_speech { id: 'a' action: SPEECH_ACTION_" + action + " " +
       fields + " }");
}

std::vector<FaceWeights> SpeechRoom::Film(double seconds) {
  std::vector<FaceWeights> film;
  Run(seconds, [&] { film.push_back(face()); });
  return film;
}

std::vector<v1::SpeechUpdate> SpeechRoom::Updates(v1::SpeechState state) const {
  std::vector<v1::SpeechUpdate> updates;
  for (const v1::Event& event : events) {
    if (event.speech_update().state() == state)
      updates.push_back(event.speech_update());
  }
  return updates;
}

std::vector<float> Channel(const std::vector<FaceWeights>& film,
                           FaceChannel channel) {
  std::vector<float> values;
  values.reserve(film.size());
  for (const FaceWeights& face : film)
    values.push_back(
        (channel < kVisemeSil ? AsArkitOnly(face) : face)[channel]);
  return values;
}

std::vector<float> Jaw(const std::vector<FaceWeights>& film) {
  return Channel(film, kJawOpen);
}

bool MouthAtRest(const FaceWeights& face) {
  return face[kJawOpen] == 0 &&
         std::all_of(face.begin() + kVisemeSil, face.end(),
                     [](float v) { return v == 0; });
}

int Peaks(const std::vector<float>& values, float level) {
  int peaks = 0;
  for (size_t i = 0; i < values.size(); ++i)
    peaks += values[i] > level && (i == 0 || values[i - 1] <= level);
  return peaks;
}

double Correlation(const std::vector<float>& a, const std::vector<float>& b) {
  const auto covariance = [](const std::vector<float>& x,
                             const std::vector<float>& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0) -
           std::accumulate(x.begin(), x.end(), 0.0) *
               std::accumulate(y.begin(), y.end(), 0.0) / x.size();
  };
  return covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
}

std::string Marks(const std::string& field, const std::string& marks) {
  std::istringstream in(marks);
  std::ostringstream out;
  for (std::string text, start, end; in >> text >> start >> end;) {
    out << " " << field << " { text: '" << (text == "_" ? " " : text) << "'";
    if (start != "-") out << " start_s: " << start;
    if (end != "-") out << " end_s: " << end;
    out << " } ";
  }
  return out.str();
}

v1::Speak FromSamples(const std::vector<float>& samples, int rate_hz) {
  v1::Speak speak;
  speak.set_start_in_s(0);
  speak.mutable_audio()->set_data(samples.data(),
                                  samples.size() * sizeof(float));
  speak.mutable_audio()->set_sample_rate_hz(rate_hz);
  speak.mutable_audio()->set_encoding(v1::PCM_ENCODING_FLOAT32);
  return speak;
}

v1::Speak Synthetic(const std::string& sentence) {
  return FromSamples(Synthesize(sentence, "kal").samples);
}

}  // namespace mien
