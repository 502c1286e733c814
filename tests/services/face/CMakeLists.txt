mien_test(face mien_test_harness)
