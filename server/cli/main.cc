#include <cstdio>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "absl/strings/str_format.h"
#include "server/cli/bake/bake.h"
#include "server/cli/inspect/inspect.h"
#include "server/cli/play/play.h"
#include "server/cli/serve/serve.h"

namespace mien {
namespace {

void AddTickRate(CLI::App& command, int& hz) {
  command.add_option("--tick-rate", hz, "Ticks per second")
      ->check(CLI::Range(10, 120))
      ->capture_default_str();
}

void AddMapping(CLI::App& command, std::string& path) {
  command
      .add_option("--mapping", path,
                  "A JSON file that overrides the avatar's binding")
      ->type_name("FILE");
}

template <typename Options>
void AddConversation(CLI::App& command, Options& options) {
  command
      .add_option(
          "FILE", options.file,
          "WebVTT, SRT, RTTM, Whisper or WhisperX JSON, an event log, or audio")
      ->required();
  command
      .add_option("--avatar", options.avatar,
                  "The glTF, GLB or VRM that all characters wear")
      ->type_name("FILE");
  AddMapping(command, options.mapping);
  command.add_flag(
      "--live", options.live,
      "Make the speakers players, heard as it happens by one character");
}

CLI::App* AddFlags(CLI::App* command, ServeOptions& options) {
  command
      ->add_option("--grpc", options.grpc_address, "Where to listen for gRPC")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  command
      ->add_option("--http", options.http_address,
                   "Where to serve the studio, /ws and health checks")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  command
      ->add_option(
          "--assets", options.assets,
          "The folder of avatars and animation sets that clients may name")
      ->check(CLI::ExistingDirectory);
  command
      ->add_option("--workers", options.workers,
                   "Threads that tick rooms; 0 is one for each core")
      ->check(CLI::Range(0, 1024))
      ->capture_default_str();
  AddTickRate(*command, options.tick_rate_hz);
  command
      ->add_option("--room-expiry", options.room_expiry_s,
                   "Seconds for which an unused room is kept")
      ->check(CLI::Range(0.1, 86400.0))
      ->capture_default_str();
  command
      ->add_option("--allow-host", options.allowed_hosts,
                   "A host name by which browsers may reach this server")
      ->type_name("HOST");
  command
      ->add_option(
          "--allow-origin", options.allowed_origins,
          "A site whose pages may connect, such as https://example.com")
      ->type_name("ORIGIN");
  return command;
}

CLI::App* AddFlags(CLI::App* command, PlayOptions& options) {
  AddConversation(*command, options);
  command->add_option("--server", options.server, "The server's gRPC address")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  command->add_option("--room", options.room, "The room to play in")
      ->type_name("ID")
      ->capture_default_str();
  command
      ->add_option("--from", options.from_s, "Start at this second of the file")
      ->check(CLI::NonNegativeNumber);
  command->add_option("--to", options.to_s, "Stop at this second of the file")
      ->check(CLI::PositiveNumber);
  return command;
}

CLI::App* AddFlags(CLI::App* command, InspectOptions& options) {
  command
      ->add_option("FILE", options.file,
                   "An avatar, a file of clips, or an animation set")
      ->required();
  AddMapping(*command, options.mapping);
  command->add_flag("--json", options.json, "Print one JSON object");
  return command;
}

CLI::App* AddFlags(CLI::App* command, BakeOptions& options) {
  AddConversation(*command, options);
  command
      ->add_option("--animations", options.animations,
                   "The animation set that all characters play")
      ->type_name("FILE");
  command->add_option("--seed", options.seed, "Decides every random choice")
      ->capture_default_str();
  AddTickRate(*command, options.tick_rate_hz);
  command->add_option("--preset", options.preset, "The room's preset")
      ->type_name("NAME");
  command
      ->add_option("--profile", options.profile,
                   "A JSON file of settings for the room")
      ->type_name("FILE");
  command->add_flag("--self-contained", options.self_contained,
                    "Encode frames that each decode alone");
  command
      ->add_option("--trace", options.trace,
                   "Write one JSON object for each tick")
      ->type_name("OUT");
  command
      ->add_flag("--trace-joints", options.trace_joints,
                 "Add every bone's place in the room to the trace")
      ->needs("--trace");
  command
      ->add_option("--stream", options.stream,
                   "Write the frames, as one mien.v1.WatchResponse")
      ->type_name("OUT");
  command->add_flag("--json", options.json,
                    "Print the totals as one JSON object");
  command->add_flag(
      "--stats", options.stats,
      "Print that object with frame sizes and errors, measured by decoding");
  return command;
}

int Run(int argc, char** argv) {
  CLI::App app(
      "Mien animates conversational characters and streams their poses.",
      "mien");
  app.set_version_flag("--version", "mien " MIEN_VERSION);
  app.require_subcommand(0, 1);

  absl::Status status;
  ServeOptions serve;
  PlayOptions play;
  InspectOptions inspect;
  BakeOptions bake;
  const Companion demo = [](const Listening& listening, const auto& stopping) {
    return RunDemo(listening.grpc_address, listening.http_address, stopping);
  };
  AddFlags(app.add_subcommand("serve", "Run the server"), serve)->callback([&] {
    status = Serve(serve, nullptr);
  });
  AddFlags(
      app.add_subcommand("demo", "Run the server with a conversation going"),
      serve)
      ->callback([&] { status = Serve(serve, demo); });
  AddFlags(app.add_subcommand("play", "Feed a conversation file to a server"),
           play)
      ->callback([&] { status = Play(play); });
  AddFlags(
      app.add_subcommand(
          "inspect",
          "Say what binds on an avatar, list clips, or check an animation set"),
      inspect)
      ->callback([&] { status = Inspect(inspect); });
  AddFlags(app.add_subcommand(
               "bake", "Run a conversation file through the engine offline"),
           bake)
      ->callback([&] { status = Bake(bake); });

  CLI11_PARSE(app, argc, argv);
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return 1;
  }
  if (status.ok()) return 0;
  absl::FPrintF(stderr, "mien: %s\n", status.message());
  return 1;
}

}  // namespace
}  // namespace mien

int main(int argc, char** argv) { return mien::Run(argc, argv); }
