mien_library(gaze mien_conversation)
