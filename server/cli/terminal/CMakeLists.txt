mien_library(terminal absl::str_format)
