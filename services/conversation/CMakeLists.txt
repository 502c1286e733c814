mien_library(conversation mien_context absl::flat_hash_map ICU::uc)
