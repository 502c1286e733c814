mien_test(speech mien_test_harness)
