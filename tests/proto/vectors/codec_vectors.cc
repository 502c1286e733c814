// Prints JSON for checking another decoder against the encoder: a list of
// streams, each a list of records in hexadecimal with what they decode to.

#include <cstdio>
#include <string>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "proto/codec/frame_decoder.h"
#include "proto/codec/frame_encoder.h"
#include "tests/support/random_motion.h"

namespace mien {
namespace {

template <typename Range>
std::string List(const Range& values) {
  return absl::StrCat("[",
                      absl::StrJoin(values, ",",
                                    [](std::string* out, float value) {
                                      char text[32];
                                      out->append(
                                          text, std::snprintf(text, sizeof text,
                                                              "%.9g", value));
                                    }),
                      "]");
}

std::string List(const glm::vec3& v) { return List(std::array{v.x, v.y, v.z}); }

std::string Describe(const std::string& record, const CharacterFrame& frame) {
  std::vector<float> rotations;
  for (int bone = 0; bone < kBoneCount; ++bone) {
    const glm::quat q = frame.pose.rotations.Get(static_cast<Bone>(bone));
    rotations.insert(rotations.end(), {q.x, q.y, q.z, q.w});
  }
  const glm::quat& q = frame.rotation;
  return absl::StrCat(
      R"({"record":")", absl::BytesToHexString(record), R"(","rotations":)",
      List(rotations), R"(,"hips":)", List(frame.pose.hips), R"(,"position":)",
      List(frame.position), R"(,"rotation":)",
      List(std::array{q.x, q.y, q.z, q.w}), R"(,"face":)", List(frame.face),
      R"(,"parameters":)", List(frame.parameters), "}");
}

// Starts with a sync record, and has a still spell and the largest teleport.
std::string Stream(uint64_t seed, float size) {
  CharacterEncoder encoder(size);
  CharacterDecoder decoder;
  std::vector<std::string> records;
  for (int tick = 0; tick < 40; ++tick) {
    CharacterFrame frame = RandomMotion(seed, std::min(tick, 32));
    if (tick == 20 || tick == 21) frame.position.x = tick == 20 ? 1e5f : -1e5f;
    std::string record;
    encoder.Encode(frame, record);
    if (tick < 3) continue;
    if (tick == 3 || tick == 39) record.clear();
    if (tick == 3) AppendSync(encoder.state(), record);
    if (tick == 39) AppendSelfContained(encoder.state(), record);
    std::string_view rest = record;
    if (!decoder.Decode(rest, frame).ok()) std::abort();
    records.push_back(Describe(record, frame));
  }
  return absl::StrCat("[", absl::StrJoin(records, ",\n"), "]");
}

}  // namespace
}  // namespace mien

int main() {
  std::printf("[%s,\n%s]\n", mien::Stream(1, 1).c_str(),
              mien::Stream(2, 2.3f).c_str());
}
