mien_test(profile mien_test_harness)
