#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <mutex>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mien/client.h"
#include "server/cli/play/director.h"
#include "server/cli/play/play.h"
#include "server/cli/play/room_display.h"

namespace mien {
namespace {

constexpr char kRoom[] = "demo";
constexpr std::chrono::milliseconds kStep(20);

// Carries news from the client's thread to the demo's.
class Inbox {
 public:
  void Add(const v1::Event& event) {
    const std::scoped_lock lock(mutex_);
    news_.events.push_back(event);
  }

  void Add(const v1::Diagnostics& diagnostics) {
    const std::scoped_lock lock(mutex_);
    news_.voiced.assign(diagnostics.voiced().begin(),
                        diagnostics.voiced().end());
  }

  DemoNews Take() {
    const std::scoped_lock lock(mutex_);
    return {std::exchange(news_.events, {}), news_.voiced};
  }

 private:
  std::mutex mutex_;
  DemoNews news_;
};

void Print(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

}  // namespace

absl::Status RunDemo(ClientOptions server, const std::string& studio_url,
                     const std::function<bool()>& stopping) {
  Inbox inbox;
  server.on_event = [&](const std::string&, uint64_t, const v1::Event& event) {
    inbox.Add(event);
  };
  server.on_diagnostics = [&](const std::string&,
                              const v1::Diagnostics& diagnostics) {
    inbox.Add(diagnostics);
  };
  Client client(std::move(server));
  const absl::Status joined = client.SendAndWait(kRoom, DemoJoins()).status();
  if (!joined.ok()) return stopping() ? absl::OkStatus() : joined;
  v1::WatchRequest subscription;
  subscription.set_room(kRoom);
  subscription.set_diagnostics(true);
  subscription.set_omit_rigs(true);
  client.Subscribe(subscription);

  const bool in_terminal = isatty(STDOUT_FILENO);
  Print(absl::StrCat("\n  Open ", in_terminal ? "\033[1m" : "", studio_url, "/",
                     in_terminal ? "\033[0m" : "",
                     " to see them and join in. Ctrl-C stops.\n\n"));
  Director director;
  RoomDisplay display(in_terminal);
  for (; !stopping(); std::this_thread::sleep_for(kStep)) {
    // The roster is taken second, so that it is no older than the events.
    const DemoNews news = inbox.Take();
    const std::optional<v1::Roster> roster = client.GetRoster(kRoom);
    if (!roster) continue;
    for (v1::Input& input : director.Update(Now(), *roster, news)) {
      // One by one, because a visitor may just have removed a character.
      client.Send(kRoom, {std::move(input)}).IgnoreError();
    }
    Print(display.Update(*roster));
  }
  Print(display.Erase());
  return absl::OkStatus();
}

}  // namespace mien
