mien_library(character mien_codec nlohmann_json::nlohmann_json)
