mien_library(rig mien_context absl::flat_hash_map)
