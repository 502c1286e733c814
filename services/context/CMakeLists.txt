mien_library(context mien_pose)
