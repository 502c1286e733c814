mien_test(character mien_character)
