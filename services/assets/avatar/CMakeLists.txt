mien_library(avatar mien_character mien_files mien_pose mien_rig
  nlohmann_json::nlohmann_json)
