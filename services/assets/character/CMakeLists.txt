mien_library(character mien_glb mien_pose nlohmann_json::nlohmann_json)
