mien_test(room mien_test_harness)
