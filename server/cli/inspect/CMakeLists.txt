mien_library(inspect mien_avatar)
