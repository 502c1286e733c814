mien_library(bake mien_avatar mien_room mien_script mien_terminal)
