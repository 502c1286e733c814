mien_library(test_support mien_pose GTest::gmock)
