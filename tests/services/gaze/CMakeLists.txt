mien_test(gaze mien_test_harness)
