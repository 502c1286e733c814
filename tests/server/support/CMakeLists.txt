mien_test_library(server_test_support mien_node mien_test_support
  spdlog::spdlog)
