mien_library(rig mien_codec absl::flat_hash_map)
