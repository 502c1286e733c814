mien_library(session mien_motion mien_rooms mien_script mien_speech_prepare
  ICU::uc)
