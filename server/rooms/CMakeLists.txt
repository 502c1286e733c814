mien_library(rooms mien_access mien_broadcast mien_metrics absl::flat_hash_set
  absl::time)
