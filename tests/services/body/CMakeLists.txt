mien_test(body mien_test_harness)
