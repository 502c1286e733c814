mien_library(play mien_terminal absl::status)
