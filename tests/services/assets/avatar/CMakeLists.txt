mien_test(avatar mien_avatar)
