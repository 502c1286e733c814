mien_test(play mien_play)
