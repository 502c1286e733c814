#include "server/cli/inspect/inspect.h"

#include <cerrno>
#include <cstdio>

#include "proto/codec/status_macros.h"
#include "server/cli/inspect/report.h"
#include "services/assets/avatar/avatar_reader.h"
#include "services/assets/avatar/mapping_file.h"
#include "services/rig/rig.h"

namespace mien {

absl::Status Inspect(const InspectOptions& options) {
  const std::string& path = options.file;
  MIEN_ASSIGN_OR_RETURN(const GltfFile file, ReadGltfFile(path));
  Report report;
  MIEN_ASSIGN_OR_RETURN(report.skeleton, InFile(path, ReadSkeleton(file)));
  MIEN_ASSIGN_OR_RETURN(const v1::RigMapping mapping,
                        ReadMappingFor(path, options.mapping));
  MIEN_ASSIGN_OR_RETURN(const Rig rig,
                        InFile(path, BindRig(report.skeleton, mapping)));
  report.binding = rig.message.binding();
  report.clips = ListClips(file, path);
  const std::string text = options.json ? AsJson(report) : AsText(report);
  if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
    return absl::ErrnoToStatus(errno, "standard output");
  }
  return absl::OkStatus();
}

}  // namespace mien
