mien_library(export mien_avatar)
