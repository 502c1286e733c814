mien_library(inspect mien_motion)
