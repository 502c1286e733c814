mien_library(bake mien_motion mien_room mien_script mien_speech_prepare
  mien_terminal)
