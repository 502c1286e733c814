mien_library(files mien_context nlohmann_json::nlohmann_json)
mien_add_subdirectories()
