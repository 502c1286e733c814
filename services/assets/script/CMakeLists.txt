mien_library(script mien_files nlohmann_json::nlohmann_json ICU::uc)
