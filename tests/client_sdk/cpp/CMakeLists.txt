mien_test(client mien_client mien_stubs)
