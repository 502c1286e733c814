find_package(assimp CONFIG REQUIRED)
mien_library(motion mien_avatar mien_body assimp::assimp)
