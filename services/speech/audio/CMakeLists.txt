find_package(PkgConfig REQUIRED)
pkg_check_modules(kissfft REQUIRED IMPORTED_TARGET GLOBAL kissfft-float)
pkg_check_modules(opus REQUIRED IMPORTED_TARGET GLOBAL opus)
mien_library(speech_audio mien_speech PkgConfig::kissfft PkgConfig::opus)
