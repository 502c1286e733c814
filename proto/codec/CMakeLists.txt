mien_library(codec mien_messages glm::glm hwy::hwy absl::status absl::statusor
  absl::strings absl::str_format)
