mien_test(inspect mien_inspect)
