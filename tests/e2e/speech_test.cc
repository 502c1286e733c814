#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "mien/client.h"
#include "tests/support/matchers.h"
#include "tests/support/server_process.h"
#include "tests/support/test_data.h"

namespace mien {
namespace {

TEST(Speech, AClientGetsTheAudioAndItsStartAndCorrectsTheRoom) {
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<std::pair<uint64_t, v1::SpeechUpdate>> updates;
  int packets = 0;
  const auto wait_for = [&](const auto& condition) {
    std::unique_lock lock(mutex);
    return changed.wait_for(lock, std::chrono::seconds(60), condition);
  };
  const ServerProcess server;
  Client client(
      {.address = server.grpc,
       .on_event =
           [&](const std::string&, uint64_t tick, const v1::Event& event) {
             const std::scoped_lock lock(mutex);
             if (event.has_speech_update())
               updates.emplace_back(tick, event.speech_update());
             changed.notify_all();
           },
       .on_audio =
           [&](const std::string&, const v1::SpeechAudio& audio) {
             const std::scoped_lock lock(mutex);
             packets += audio.packets_size();
           }});
  client.Subscribe(Parse<v1::WatchRequest>("room: 'r' audio: true"));
  ASSERT_TRUE(
      IsOk(client.SendAndWait("r", {Parse<v1::Input>("join { id: 'a' }")})));
  auto speak = Parse<v1::Speak>("id: 'a' audio { sample_rate_hz: 8000 }");
  speak.mutable_audio()->mutable_data()->resize(16000 * 90);
  const auto utterance = client.Speak("r", speak);
  ASSERT_TRUE(IsOk(utterance));

  std::pair<uint64_t, v1::SpeechUpdate> first;
  ASSERT_TRUE(wait_for([&] {
    if (!updates.empty()) first = updates[0];
    return updates.size() > 1 && packets > 20;
  }));
  EXPECT_EQ(first.second.utterance(), *utterance);
  EXPECT_NEAR(first.second.starts_in_s(), 0.15, 1e-3);
  EXPECT_NEAR(client.AudioStartTime("r", first.first, first.second).value(),
              Now() - 1, 30);
  EXPECT_FALSE(client.TimeOfTick("elsewhere", 1));
  ASSERT_TRUE(IsOk(client.ReportPlayback("r", "a", *utterance, 80, Now())));
  EXPECT_TRUE(
      wait_for([&] { return updates.back().second.position_s() > 80; }));
}

}  // namespace
}  // namespace mien
