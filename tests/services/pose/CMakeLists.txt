mien_test(pose mien_pose)
