#ifndef MIEN_TESTS_SUPPORT_BINDING_CHECKS_H_
#define MIEN_TESTS_SUPPORT_BINDING_CHECKS_H_

#include "gtest/gtest.h"
#include "mien/v1/rig.pb.h"
#include "services/pose/proportions.h"

namespace mien {

// Whether, over seeded random poses, every bound node lands where forward
// kinematics on `proportions` puts its bone, and turns as that bone does.
testing::AssertionResult FollowsKinematics(const v1::Skeleton& skeleton,
                                           const v1::Binding& binding,
                                           const Proportions& proportions);

// Whether the body has straight limbs and fingers along the axes, its head
// above its hips, and its eyes and toes towards +Z.
testing::AssertionResult IsTPose(const Proportions& proportions);

}  // namespace mien

#endif  // MIEN_TESTS_SUPPORT_BINDING_CHECKS_H_
