mien_test(rooms mien_rooms mien_test_harness)
