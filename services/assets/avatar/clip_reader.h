#ifndef MIEN_SERVICES_ASSETS_AVATAR_CLIP_READER_H_
#define MIEN_SERVICES_ASSETS_AVATAR_CLIP_READER_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/assets/avatar/gltf_file.h"
#include "services/pose/clip.h"

namespace mien {

inline constexpr int kClipKeysPerSecond = 30;
inline constexpr int kMaxClipSeconds = 600;

// The animation called `name` in a glTF or GLB file, moved from the file's own
// skeleton into T-pose space. One without a name is "clip N", by its index.
absl::StatusOr<Clip> LoadClip(const std::string& path, const std::string& name);

struct ClipSummary {
  std::string name;
  // Or what is wrong with the clip.
  absl::StatusOr<float> seconds;
};

// Checks every animation in the file that was read from `path`.
std::vector<ClipSummary> ListClips(const GltfFile& file,
                                   const std::string& path);

}  // namespace mien

#endif  // MIEN_SERVICES_ASSETS_AVATAR_CLIP_READER_H_
