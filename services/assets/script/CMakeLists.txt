mien_library(script mien_character mien_files nlohmann_json::nlohmann_json
  ICU::uc sndfile)
