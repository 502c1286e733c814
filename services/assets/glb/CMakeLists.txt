mien_library(glb)
