mien_test(rig mien_rig)
