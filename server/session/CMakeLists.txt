mien_library(session mien_avatar mien_rooms mien_script absl::flat_hash_set
  ICU::uc)
