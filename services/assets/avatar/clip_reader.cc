#include "services/assets/avatar/clip_reader.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "proto/codec/status_macros.h"
#include "services/assets/avatar/accessors.h"
#include "services/assets/avatar/avatar_reader.h"
#include "services/assets/avatar/mapping_file.h"
#include "services/context/checks.h"
#include "services/rig/humanoid.h"

namespace mien {
namespace {

glm::dquat AsQuat(const glm::dvec4& v) {
  return glm::normalize(glm::dquat(v.w, v.x, v.y, v.z));
}

glm::dvec4 Sample(const Track& track, double time) {
  const size_t next =
      std::ranges::upper_bound(track.times, time) - track.times.begin();
  if (next == 0) return track.Element(0);
  const glm::dvec4 from = track.Element(next - 1);
  if (next == track.times.size() || track.step) return from;
  const glm::dvec4 to = track.Element(next);
  const double span = track.times[next] - track.times[next - 1];
  const double t = (time - track.times[next - 1]) / span;
  if (track.cubic) {
    return glm::mix(from, to, t * t * (3 - 2 * t)) +
           span * t * (1 - t) *
               ((1 - t) * track.Element(next - 1, 1) -
                t * track.Element(next, -1));
  }
  if (track.width == 3) return glm::mix(from, to, t);
  const glm::dquat q = glm::slerp(AsQuat(from), AsQuat(to), t);
  return {q.x, q.y, q.z, q.w};
}

void CheckKeys(const Track& track, const JsonView& sampler) {
  const size_t expected =
      track.times.size() * track.width * (track.cubic ? 3 : 1);
  if (track.values.size() != expected) {
    return sampler["output"].Fail(absl::StrCat(track.values.size(),
                                               " numbers where the keys of ",
                                               track.path, " need ", expected));
  }
  if (track.times[0] < 0 || !std::ranges::is_sorted(track.times)) {
    return sampler["input"].Fail("the times are negative or out of order");
  }
  for (size_t key = 0; track.path == "rotation" && key < track.times.size();
       ++key) {
    if (glm::length(track.Element(key)) < 1e-6)
      return sampler["output"].Fail("a zero quaternion is no rotation");
  }
}

void ReadChannel(const JsonView& root, const JsonView& samplers,
                 const JsonView& channel, Accessors& accessors,
                 Animation& animation) {
  const JsonView target = channel["target"];
  const std::string path = target["path"].String();
  const bool weights = path == "weights";
  if (!target["node"] || !(weights || path == "translation" ||
                           path == "rotation" || path == "scale"))
    return;
  const JsonView sampler =
      samplers.At(channel["sampler"].Index(samplers.size()));
  const std::string interpolation = sampler["interpolation"].String();
  Track track = {.node = target["node"].Index(root["nodes"].size()),
                 .path = path,
                 .width = path == "rotation" ? 4U : 3U,
                 .cubic = interpolation == "CUBICSPLINE",
                 .step = interpolation == "STEP",
                 .times = accessors.Read(root, sampler["input"], 1)};
  track.values =
      accessors.Read(root, sampler["output"], weights ? 1 : track.width);
  if (weights) {
    const JsonView mesh = root["meshes"].At(
        root["nodes"].At(track.node)["mesh"].Index(root["meshes"].size()));
    track.width = mesh["primitives"].At(0)["targets"].size();
  }
  if (root.ok()) CheckKeys(track, sampler);
  if (!root.ok()) return;
  animation.seconds = std::max(animation.seconds, track.times.back());
  if (!weights) animation.tracks.push_back(std::move(track));
}

absl::StatusOr<Animation> ReadAnimation(const GltfFile& file,
                                        Accessors& accessors, size_t index) {
  absl::Status status;
  const JsonView root(file.json, status);
  const JsonView json = root["animations"].At(index);
  Animation animation;
  for (const JsonView& channel : json["channels"].Items()) {
    if (status.ok())
      ReadChannel(root, json["samplers"], channel, accessors, animation);
  }
  if (animation.tracks.empty()) json.Fail("moves no node");
  if (animation.seconds > kMaxClipSeconds) {
    json.Fail(absl::StrCat(animation.seconds, " s long, over the limit of ",
                           kMaxClipSeconds, " s"));
  }
  MIEN_RETURN_IF_ERROR(status);
  return animation;
}

std::vector<std::string> ClipNames(const GltfFile& file) {
  // A fault here shows again when that clip is read.
  absl::Status ignored;
  std::vector<std::string> names;
  for (const JsonView& animation :
       JsonView(file.json, ignored)["animations"].Items()) {
    const std::string name = animation["name"].String();
    names.push_back(name.empty() ? absl::StrCat("clip ", names.size()) : name);
  }
  return names;
}

Pose PoseAt(const Humanoid& body, const Animation& animation, double time) {
  std::vector<LocalTransform> locals;
  locals.reserve(body.skeleton.size());
  for (const RestNode& node : body.skeleton.nodes) locals.push_back(node.local);
  for (const Track& track : animation.tracks) {
    const glm::dvec4 value = Sample(track, time);
    LocalTransform& local = locals[track.node];
    if (track.path == "rotation") {
      local.rotation = AsQuat(value);
    } else {
      (track.path == "scale" ? local.scale : local.translation) = value;
    }
  }
  return body.ToPose(locals);
}

absl::StatusOr<Clip> Resample(const Humanoid& body, const Animation& animation,
                              const std::string& name) {
  const float seconds = std::max(animation.seconds, 1.0F / kClipKeysPerSecond);
  const int steps = static_cast<int>(std::lround(seconds * kClipKeysPerSecond));
  Clip clip = {.name = name, .seconds = seconds};
  for (int key = 0; key <= steps; ++key) {
    clip.keys.push_back(PoseAt(body, animation, double{seconds} * key / steps));
    if (!std::isfinite(glm::length(clip.keys.back().hips))) {
      return absl::InvalidArgumentError("the hips move out of range");
    }
  }
  AlignHemispheres(clip);
  return clip;
}

}  // namespace

absl::StatusOr<ClipFile> OpenGltfClips(const std::string& path) {
  struct Source {
    Source(GltfFile read, const std::string& folder)
        : file(std::move(read)), accessors(file, folder) {}
    GltfFile file;
    Accessors accessors;
  };
  MIEN_ASSIGN_OR_RETURN(GltfFile file, ReadGltfFile(path));
  ClipFile clips = {.path = path, .names = ClipNames(file)};
  MIEN_ASSIGN_OR_RETURN(clips.skeleton, InFile(path, ReadSkeleton(file)));
  clips.read = [source = std::make_shared<Source>(
                    std::move(file),
                    std::filesystem::path(path).parent_path())](size_t index) {
    return ReadAnimation(source->file, source->accessors, index);
  };
  return clips;
}

absl::StatusOr<Clip> LoadClip(const ClipFile& file, const std::string& name) {
  const std::vector<std::string>& names = file.names;
  MIEN_ASSIGN_OR_RETURN(const v1::RigMapping mapping,
                        ReadMappingFor(file.path, ""));
  MIEN_ASSIGN_OR_RETURN(
      const Humanoid body,
      InFile(file.path, FindHumanoid(file.skeleton, mapping)));
  const size_t index = name.empty() && names.size() == 1
                           ? 0
                           : std::ranges::find(names, name) - names.begin();
  if (index == names.size()) {
    const auto quote = [](std::string* out, const std::string& known) {
      *out += Quoted(known);
    };
    return absl::NotFoundError(absl::StrCat(
        file.path, ": no clip ", Quoted(name), "; it has ",
        names.empty() ? "none" : absl::StrJoin(names, ", ", quote)));
  }
  const std::string place =
      absl::StrCat(file.path, ": clip ", Quoted(names[index]));
  MIEN_ASSIGN_OR_RETURN(const Animation animation,
                        InFile(place, file.read(index)));
  return InFile(place, Resample(body, animation, names[index]));
}

std::vector<ClipSummary> ListClips(const ClipFile& file) {
  std::vector<ClipSummary> clips;
  for (const std::string& name : file.names) {
    const absl::StatusOr<Animation> animation = file.read(clips.size());
    clips.push_back({name, animation.ok()
                               ? absl::StatusOr<float>(animation->seconds)
                               : animation.status()});
  }
  return clips;
}

}  // namespace mien
