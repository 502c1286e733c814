mien_library(gaze mien_context)
