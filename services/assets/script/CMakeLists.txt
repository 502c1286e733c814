mien_library(script mien_avatar mien_context ICU::uc sndfile)
