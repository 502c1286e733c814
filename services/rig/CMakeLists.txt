mien_library(rig mien_pose absl::flat_hash_map)
