mien_library(character mien_pose nlohmann_json::nlohmann_json)
