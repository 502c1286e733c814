mien_library(room mien_body mien_conversation mien_face mien_gaze mien_profile 
  mien_rig mien_speech absl::flat_hash_map)
