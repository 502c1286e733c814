#include "server/cli/bake/bake.h"

#include <cmath>
#include <limits>
#include <memory>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "mien/v1/service.pb.h"
#include "proto/codec/status_macros.h"
#include "server/broadcast/broadcast.h"
#include "server/broadcast/room_source.h"
#include "server/cli/bake/output_file.h"
#include "server/cli/bake/stream_meter.h"
#include "server/cli/bake/trace.h"
#include "server/cli/terminal/progress.h"
#include "server/common/limits.h"
#include "services/assets/avatar/asset_folder.h"
#include "services/assets/motion/set_file.h"
#include "services/assets/profile_file.h"
#include "services/assets/script/script.h"
#include "services/room/room.h"
#include "services/room/room_state.h"
#include "services/speech/prepare/speech_desk.h"

namespace mien {
namespace {

// For the characters to settle after the last word.
constexpr double kTailS = 1;
// So that an input at a tick's own time is not put off by rounding.
constexpr double kTimeSlackS = 1e-6;
constexpr size_t kGrpcHeaderBytes = 5;

absl::Status InFile(const std::string& where, const absl::Status& status) {
  if (status.ok()) return status;
  absl::string_view message = status.message();
  absl::ConsumePrefix(&message, "inputs[0].");
  absl::ConsumePrefix(&message, "profile.");
  absl::ConsumePrefix(&message, "overrides.");
  return {status.code(), absl::StrCat(where, ": ", message)};
}

// Takes what a server would send to a subscriber from the start.
struct Viewer final : Subscriber {
  explicit Viewer(OutputFile& stream) : stream(stream) {}

  bool Deliver(View& view, Duration) override {
    frame = view.frames();
    if (!stream.is_open()) return false;
    if (view.has_roster()) {
      for (const RigPiece& rig : *view.Rigs()) stream.Write(*rig.piece);
    }
    stream.Write(*frame);
    for (const Piece& events : view.events()) stream.Write(*events);
    return false;
  }
  void Flush() override {}
  void Close() override {}

  OutputFile& stream;
  Piece frame;
};

class Baker {
 public:
  explicit Baker(const BakeOptions& options)
      : options_(options), room_("bake", options.tick_rate_hz), assets_("") {}

  absl::Status Run(const Script& script) {
    MIEN_RETURN_IF_ERROR(SetUp());
    const double end_s =
        std::max(script.seconds,
                 script.entries.empty() ? 0 : script.entries.back().time()) +
        kTailS;
    const Scene& scene = room_.state().scene;
    ProgressLine progress("Baking", end_s);
    auto next = script.entries.begin();
    while (scene.time < end_s) {
      const double time_s = scene.time;
      for (;
           next != script.entries.end() && next->time() <= time_s + kTimeSlackS;
           ++next) {
        if (const absl::Status status = Apply(next->input()); !status.ok()) {
          return InFile(
              absl::StrCat(options_.file, ", at ", next->time(), " s"), status);
        }
      }
      room_.Tick();
      MIEN_RETURN_IF_ERROR(Record(time_s));
      progress.Update(time_s);
    }
    MIEN_RETURN_IF_ERROR(trace_.Commit());
    return stream_.Commit();
  }

  void PrintTotals() {
    if (options_.json || options_.stats) {
      absl::PrintF("{\"characterTicks\":%d,\"streamBytes\":%d%s}\n",
                   character_ticks_, stream_bytes_,
                   options_.stats ? meter_.JsonMembers() : "");
      return;
    }
    absl::PrintF("Baked %.1f s: %d character ticks, %d bytes of frames\n",
                 room_.state().scene.time, character_ticks_, stream_bytes_);
  }

 private:
  absl::Status SetUp() {
    std::vector<std::string> used = {options_.file, options_.avatar,
                                     options_.mapping, options_.animations,
                                     options_.profile};
    MIEN_RETURN_IF_ERROR(trace_.Open(options_.trace, used));
    used.push_back(options_.trace);
    MIEN_RETURN_IF_ERROR(stream_.Open(options_.stream, used));
    if (!options_.avatar.empty()) {
      MIEN_ASSIGN_OR_RETURN(Rig rig,
                            LoadRigFile(options_.avatar, options_.mapping));
      avatar_ = std::make_shared<const Rig>(std::move(rig));
    }
    if (!options_.animations.empty()) {
      MIEN_ASSIGN_OR_RETURN(MotionSet set, LoadSetFile(options_.animations));
      motions_ = std::make_shared<const MotionSet>(std::move(set));
    }

    v1::WatchRequest choices;
    choices.set_self_contained(options_.self_contained);
    choices.set_omit_events(!stream_.is_open());
    broadcast_.Add(viewer_, choices);
    room_.SetAudience(Audience::kRecording);
    v1::Input input;
    input.mutable_configure()->set_seed(options_.seed);
    MIEN_RETURN_IF_ERROR(Apply(input));
    if (!options_.profile.empty()) {
      MIEN_ASSIGN_OR_RETURN(*input.mutable_profile(),
                            ReadProfileFile(options_.profile));
      MIEN_RETURN_IF_ERROR(InFile(options_.profile, Apply(input)));
    }
    if (options_.preset.empty()) return absl::OkStatus();
    input.Clear();
    input.mutable_profile()->set_preset(options_.preset);
    return InFile(absl::StrCat("--preset ", options_.preset), Apply(input));
  }

  absl::Status Apply(const v1::Input& input) {
    PreparedInput prepared{&input, avatar_};
    prepared.motions = motions_;
    if (!motions_ && !input.join().animation_set().empty()) {
      return absl::InvalidArgumentError(
          "join.animation_set: there is no asset folder here; give the set's "
          "file with --animations");
    }
    if (!avatar_ && input.join().has_rig()) {
      MIEN_ASSIGN_OR_RETURN(prepared.rig, assets_.Resolve(input.join().rig()));
    }
    SpeechDesk::Receipt unused;
    MIEN_ASSIGN_OR_RETURN(
        prepared.speech,
        speech_.Prepare(input, room_.state().scene.time, unused));
    return room_.Apply({&prepared, 1}, kNoConnection);
  }

  absl::Status Record(double time_s) {
    std::vector<Subscriber*> unused;
    broadcast_.Publish(RoomSource(room_, std::llround(time_s * 1000)), 1, {},
                       unused);
    const std::string& message = *viewer_->frame;
    const size_t wire_bytes = kGrpcHeaderBytes + message.size();
    stream_bytes_ += wire_bytes;
    character_ticks_ += room_.character_count();
    if (trace_.is_open())
      trace_.Write(TraceLine(room_.state(), time_s, options_.trace_joints));
    if (!options_.stats) return absl::OkStatus();
    v1::ConnectResponse response;
    response.ParseFromString(message);
    return meter_.Add(room_.state(), response.frames(0).poses(), wire_bytes);
  }

  const BakeOptions& options_;
  Room room_;
  AssetFolder assets_;
  std::shared_ptr<const MotionSet> motions_;
  SpeechDesk speech_{{.burst = std::numeric_limits<double>::infinity()}};
  std::shared_ptr<const Rig> avatar_;
  OutputFile trace_;
  OutputFile stream_;
  StreamMeter meter_;
  Broadcast broadcast_{Limits().unsent_event_bytes};
  const std::shared_ptr<Viewer> viewer_ = std::make_shared<Viewer>(stream_);
  size_t character_ticks_ = 0;
  size_t stream_bytes_ = 0;
};

}  // namespace

absl::Status Bake(const BakeOptions& options) {
  MIEN_ASSIGN_OR_RETURN(const Script script,
                        ReadScript(options.file, {.live = options.live}));
  Baker baker(options);
  MIEN_RETURN_IF_ERROR(baker.Run(script));
  baker.PrintTotals();
  return absl::OkStatus();
}

}  // namespace mien
