mien_library(test_support mien_codec GTest::gmock)
