#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "tests/services/rig/test_rig.h"
#include "tests/support/binding_checks.h"
#include "tests/support/matchers.h"

namespace mien {
namespace {

using Nodes = std::vector<TestNode>;

Nodes Sided(const std::string& description, const char* side) {
  return Describe(absl::StrReplaceAll(description, {{"$", side}}));
}

Nodes MetaHuman() {
  std::string palms;
  for (const char* finger : {"Index", "Middle", "Ring", "Little"}) {
    palms += "," +
             absl::StrReplaceAll(absl::AsciiStrToLower(finger),
                                 {{"little", "pinky"}}) +
             "_metacarpal_$<hand_$@leftHand~left" + finger + "Proximal";
  }
  return Sided(
      "root@hips, ik_foot_root@hips, ik_hand_root<root@hips, pelvis<root=hips,"
      "spine_01=spine, spine_02@spine~chest, spine_03=chest, "
      "spine_04=upperChest,"
      "spine_05@upperChest~neck, neck_01=neck, neck_02@neck~head, head=head,"
      "FACIAL_C_FacialRoot@head~jaw, FACIAL_C_Jaw=jaw, "
      "FACIAL_C_Forehead<FACIAL_C_FacialRoot@head,"
      "FACIAL_C_Neck1Root<neck_01@neck,"
      "{ik_foot_$<ik_foot_root@leftFoot, ik_hand_$<ik_hand_root@leftHand,"
      "FACIAL_[L|R]_Eye<FACIAL_C_FacialRoot=leftEye, "
      "FACIAL_[L|R]_EyeParallel@leftEye,"
      "thigh_$<pelvis=leftUpperLeg, thigh_twist_01_$@leftUpperLeg~leftLowerLeg,"
      "calf_$<thigh_$=leftLowerLeg, calf_correctiveRoot_$@leftLowerLeg, "
      "calf_knee_$@leftLowerLeg,"
      "foot_$<calf_$=leftFoot, ankle_fwd_$@leftFoot~leftToes, "
      "ball_$<foot_$=leftToes, indextoe_01_$@leftToes,"
      "clavicle_$<spine_05=leftShoulder, upperarm_$=leftUpperArm,"
      "upperarm_twist_01_$@leftUpperArm~leftLowerArm, "
      "lowerarm_$<upperarm_$=leftLowerArm,"
      "hand_$=leftHand, wrist_inner_$@leftHand" +
          palms +
          absl::StrReplaceAll(
              Fingers("<F>_metacarpal_$", "<F>_0<N>_$",
                      {"thumb", "index", "middle", "ring", "pinky"},
                      {"1", "2", "3"}),
              {{"thumb_metacarpal", "hand"}}) +
          "}",
      "[l|r]");
}

Nodes CharacterCreator() {
  Nodes nodes = Sided(
      "BoneRoot@hips, Hip=hips, Pelvis@hips~spine, Waist<Hip=spine, "
      "Spine01=chest,"
      "Spine02=upperChest, NeckTwist01=neck, NeckTwist02@neck~head, Head=head,"
      "FacialBone@head~jaw, UpperJaw@jaw, JawRoot<FacialBone=jaw,"
      "{$Eye<FacialBone=leftEye, $Thigh<Pelvis=leftUpperLeg, "
      "$ThighTwist01@leftUpperLeg~leftLowerLeg,"
      "$Calf<$Thigh=leftLowerLeg, $KneeShareBone@leftLowerLeg, "
      "$Foot<$Calf=leftFoot,"
      "$ToeBaseShareBone@leftFoot~leftToes, $ToeBase<$Foot=leftToes, "
      "$PinkyToe1@leftToes,"
      "$RibsTwist<Spine02@upperChest~leftShoulder, "
      "$Clavicle<Spine02=leftShoulder, $Upperarm=leftUpperArm,"
      "$Forearm=leftLowerArm, $ElbowShareBone@leftLowerArm, "
      "$Hand<$Forearm=leftHand" +
          Fingers("$Hand", "$<F><N>",
                  {"Thumb", "Index", "Mid", "Ring", "Pinky"}, {"1", "2", "3"}) +
          "}",
      "[L|R]_");
  for (TestNode& node : nodes) node.name.insert(0, "CC_Base_");
  return nodes;
}

Nodes Biped() {
  Nodes nodes = Sided(
      "Footsteps@hips, Pelvis<-=hips, Spine=spine, Spine1=chest, "
      "Spine2=upperChest,"
      "Neck=neck, Head=head, HeadNub@head, {$Thigh<Spine=leftUpperLeg, "
      "$Calf=leftLowerLeg,"
      "$Foot=leftFoot, $Toe0=leftToes, $Toe0Nub@leftToes, "
      "$Clavicle<Neck=leftShoulder,"
      "$UpperArm=leftUpperArm, $ForeTwist@leftLowerArm, "
      "$Forearm<$UpperArm=leftLowerArm, $Hand=leftHand" +
          Fingers("$Hand", "$Finger<F><N>", {"0", "1", "2", "3", "4"},
                  {"", "1", "2", "Nub"}) +
          "}",
      "[L|R] ");
  for (TestNode& node : nodes) node.name.insert(0, "Bip001 ");
  return nodes;
}

// With its controls, and the deforming chains hung from bones that no file
// moves.
Nodes Rigify() {
  return Sided(
      "root@hips, torso@hips~spine, hips@hips~spine, chest<torso@chest, "
      "neck@neck, head@head,"
      "ORG-spine<torso@hips~spine, ORG-spine.003@upperChest, ORG-face@head,"
      "DEF-spine<root=hips, DEF-spine.001=spine, DEF-spine.002=chest, "
      "DEF-spine.003=upperChest,"
      "DEF-spine.004=neck, DEF-spine.005@neck~head, DEF-spine.006=head, "
      "DEF-jaw<ORG-face@jaw,"
      "{DEF-jaw$<ORG-face@jaw~leftEye, "
      "DEF-breast$<ORG-spine.003@upperChest~leftUpperArm, "
      "hand_ik$<root@leftHand,"
      "DEF-thigh$<ORG-spine=leftUpperLeg, "
      "DEF-thigh$.001@leftUpperLeg~leftLowerLeg, DEF-shin$=leftLowerLeg,"
      "DEF-shin$.001@leftLowerLeg~leftFoot, DEF-foot$=leftFoot, "
      "DEF-toe$=leftToes,"
      "DEF-shoulder$<ORG-spine.003=leftShoulder, "
      "ORG-shoulder$<ORG-spine.003@leftShoulder,"
      "ORG-hand$@leftHand, DEF-palm.01$@leftHand~leftIndexProximal,"
      "DEF-upper_arm$<ORG-shoulder$=leftUpperArm, "
      "DEF-upper_arm$.001@leftUpperArm~leftLowerArm,"
      "DEF-forearm$=leftLowerArm, DEF-forearm$.001@leftLowerArm~leftHand, "
      "DEF-hand$=leftHand" +
          Fingers("ORG-hand$", "DEF-<F>.0<N>$",
                  {"thumb", "f_index", "f_middle", "f_ring", "f_pinky"},
                  {"1", "2", "3"}) +
          "}",
      ".[L|R]");
}

Nodes VRoid() {
  return Sided(
      "Root@hips, J_Bip_C_Hips=hips, J_Bip_C_Spine=spine, J_Bip_C_Chest=chest,"
      "J_Bip_C_UpperChest=upperChest, J_Bip_C_Neck=neck, J_Bip_C_Head=head, "
      "J_Sec_Hair1_01@head,"
      "{J_Adj_[L|R]_FaceEye<J_Bip_C_Head=leftEye, "
      "$UpperLeg<J_Bip_C_Hips=leftUpperLeg,"
      "J_Sec_[L|R]_SkirtFront0@leftUpperLeg~leftLowerLeg, "
      "$LowerLeg<$UpperLeg=leftLowerLeg, $Foot=leftFoot, $ToeBase=leftToes,"
      "$Shoulder<J_Bip_C_UpperChest=leftShoulder, "
      "J_Aim_[L|R]_TopsUpperArm@leftUpperArm, $UpperArm<$Shoulder=leftUpperArm,"
      "J_Roll_[L|R]_Elbow@leftLowerArm, $LowerArm<$UpperArm=leftLowerArm, "
      "$Hand=leftHand" +
          Fingers("$Hand", "$<F><N>",
                  {"Thumb", "Index", "Middle", "Ring", "Little"},
                  {"1", "2", "3"}) +
          "}",
      "J_Bip_[L|R]_");
}

Nodes Unity() {
  return Sided(
      "Hips=hips, Spine=spine, Chest=chest, UpperChest=upperChest, Neck=neck, "
      "Head=head,"
      "{$Eye<Head=leftEye, $UpperLeg<Hips=leftUpperLeg, "
      "$LowerLeg=leftLowerLeg, $Foot=leftFoot,"
      "$Toes=leftToes, $Shoulder<UpperChest=leftShoulder, "
      "$UpperArm=leftUpperArm,"
      "$LowerArm=leftLowerArm, $Hand=leftHand" +
          Fingers("$Hand", "$ <F> <N>",
                  {"Thumb", "Index", "Middle", "Ring", "Little"},
                  {"Proximal", "Intermediate", "Distal"}) +
          "}",
      "[Left|Right]");
}

Nodes NamedByJoints() {
  return Sided(
      "pelvis=hips, spine1=spine, spine2=chest, spine3=upperChest, neck=neck, "
      "head=head,"
      "{$hip<pelvis=leftUpperLeg, $knee=leftLowerLeg, $ankle=leftFoot, "
      "$foot=leftToes,"
      "$collar<spine3=leftShoulder, $shoulder=leftUpperArm, "
      "$elbow=leftLowerArm, $wrist=leftHand}",
      "[left|right]_");
}

Nodes HalfBody() {
  return Sided(
      "Hips=hips, Spine=spine, Neck=neck, Head=head, {$Eye<Head=leftEye, "
      "$Hand<Spine=leftHand" +
          Fingers("$Hand", "$Hand<F><N>",
                  {"Thumb", "Index", "Middle", "Ring", "Pinky"},
                  {"1", "2", "3"}) +
          "}",
      "[Left|Right]");
}

Nodes Bust() {
  return Describe("Neck=neck, Head=head, {eye.[L|R]<Head=leftEye}");
}

const Build kAwkward = {
    .rest = APose(),
    .rolls = 7,
    .rotation = glm::quat(glm::radians(glm::vec3(90, 0, 180))),
    .scale = glm::vec3(0.01),
    .units = 100};

void ExpectBinds(const Nodes& nodes, const Build& build, Bone from = kHips,
                 Bone to = kRightLittleDistal) {
  const v1::Skeleton skeleton = MakeSkeleton(nodes, build);
  const Rig rig = MustBind(skeleton);
  for (int bone = from; bone <= to; ++bone) {
    const auto found = std::ranges::find_if(nodes, [&](const TestNode& node) {
      return node.is_bone && node.bone == bone;
    });
    EXPECT_EQ(NodeOf(rig, static_cast<Bone>(bone)),
              found == nodes.end() ? -1 : found - nodes.begin())
        << BoneName(static_cast<Bone>(bone));
  }
  EXPECT_TRUE(
      FollowsKinematics(skeleton, rig.message.binding(), rig.proportions));
  EXPECT_TRUE(IsTPose(rig.proportions));
}

Nodes Renamed(Nodes nodes,
              const std::function<std::string(const std::string&)>& rename) {
  for (TestNode& node : nodes) node.name = rename(node.name);
  return nodes;
}

Nodes Unnamed(const Nodes& nodes) {
  return Renamed(nodes, [](const std::string&) { return ""; });
}

struct Family {
  const char* name;
  Nodes (*nodes)();
};

class FamilyTest : public testing::TestWithParam<Family> {};

TEST_P(FamilyTest, BindsInAnyRestPose) {
  ExpectBinds(GetParam().nodes(), {});
  ExpectBinds(GetParam().nodes(), kAwkward);
}

TEST_P(FamilyTest, BindsHoweverAnExporterSpellsIt) {
  const Nodes nodes = GetParam().nodes();
  using Name = const std::string&;
  ExpectBinds(
      Renamed(nodes, [](Name name) { return absl::AsciiStrToLower(name); }),
      {});
  ExpectBinds(
      Renamed(nodes, [](Name name) { return absl::AsciiStrToUpper(name); }),
      {});
  ExpectBinds(Renamed(nodes,
                      [](Name name) {
                        return absl::StrReplaceAll(name,
                                                   {{".", ""}, {" ", "_"}});
                      }),
              {});
  ExpectBinds(
      Renamed(nodes, [](Name name) { return "Armature|Player 2:" + name; }),
      {});
  int count = 900;
  ExpectBinds(
      Renamed(nodes,
              [&](Name name) { return name + "_0" + std::to_string(count--); }),
      {});
}

INSTANTIATE_TEST_SUITE_P(
    Rigs, FamilyTest,
    testing::Values(Family{"Mixamo", [] { return Mixamo("mixamorig:"); }},
                    Family{"MetaHuman", MetaHuman},
                    Family{"CharacterCreator", CharacterCreator},
                    Family{"Biped", Biped}, Family{"Rigify", Rigify},
                    Family{"VRoid", VRoid}, Family{"Unity", Unity},
                    Family{"NamedByJoints", NamedByJoints},
                    Family{"HalfBody", HalfBody}, Family{"Bust", Bust}),
    [](const auto& info) { return info.param.name; });

TEST(BoneNamesTest, AnyPrefixBinds) {
  for (const char* prefix :
       {"mixamorig1:", "mixamorig", "mixamorig_", "MixamoRig5", "Character1_",
        "Girl", "left_player:", "Mr_"}) {
    SCOPED_TRACE(prefix);
    ExpectBinds(Mixamo(prefix), {});
    ExpectBinds(Renamed(Mixamo(prefix),
                        [](const std::string& name) {
                          return absl::AsciiStrToLower(name);
                        }),
                {});
  }
}

TEST(BoneNamesTest, MeshesAreNotBones) {
  v1::Skeleton skeleton =
      MakeSkeleton(Without(Mixamo("rig_"), [](const TestNode& n) {
        return n.bone == kLeftEye || n.bone == kRightEye;
      }));
  for (const char* name : {"Head", "EyeLeft", "EyeRight"})
    skeleton.add_nodes()->set_name(name);
  const Rig rig = MustBind(skeleton);
  EXPECT_EQ(skeleton.nodes(NodeOf(rig, kHead)).name(), "rig_Head");
  EXPECT_EQ(NodeOf(rig, kLeftEye), -1);
}

TEST(BoneNamesTest, OfTwoCharactersOneBindsWhole) {
  Nodes nodes = Mixamo("a:");
  const int count = static_cast<int>(nodes.size());
  for (TestNode node : Mixamo("b:")) {
    if (node.parent >= 0) node.parent += count;
    node.is_bone = false;
    nodes.push_back(node);
  }
  ExpectBinds(nodes, {});
}

TEST(RigifyTest, LooseDeformingBonesMoveWithTheBody) {
  const Nodes nodes = Rigify();
  const v1::Skeleton skeleton = MakeSkeleton(nodes, kAwkward);
  const Rig rig = MustBind(skeleton);
  CharacterFrame frame = {.pose = APose()};
  for (const Bone bone : {kSpine, kHead, kJaw})
    frame.pose.rotations.Set(bone, glm::quat(glm::vec3(0.3, 0.5, 0.1)));
  const std::vector<glm::mat4> rest = Posed(skeleton, {}, {});
  const std::vector<glm::mat4> posed = Posed(skeleton, rig, frame);
  for (const auto& [name, bone] : {std::pair("DEF-jaw.L", kHead),
                                   {"DEF-breast.R", kUpperChest},
                                   {"DEF-palm.01.L", kLeftHand}}) {
    const size_t node =
        std::ranges::find(nodes, name, &TestNode::name) - nodes.begin();
    const glm::mat4 expected = posed[NodeOf(rig, bone)] *
                               glm::inverse(rest[NodeOf(rig, bone)]) *
                               rest[node];
    EXPECT_LT(glm::distance(posed[node][3], expected[3]), 1e-4) << name;
    EXPECT_LT(glm::distance(posed[node][0], expected[0]), 1e-5) << name;
  }
}

TEST(ShapeTest, FindsTheBodyWithoutNames) {
  const auto no_jaw = [](const TestNode& node) { return node.bone == kJaw; };
  for (const Nodes& nodes : {Without(Mixamo(), no_jaw), Biped(), VRoid(),
                             Unity(), NamedByJoints()}) {
    SCOPED_TRACE(nodes[1].name);
    ExpectBinds(Unnamed(nodes), {});
    ExpectBinds(Unnamed(nodes), kAwkward);
  }
}

TEST(ShapeTest, FindsLimbsAmongTwistAndHelperBones) {
  for (const Nodes& nodes : {MetaHuman(), CharacterCreator()}) {
    SCOPED_TRACE(nodes[1].name);
    ExpectBinds(Unnamed(nodes), kAwkward, kLeftUpperLeg, kRightHand);
    ExpectBinds(Unnamed(nodes), kAwkward, kNeck, kHead);
  }
}

TEST(ShapeTest, LongHairAndSkirtsAreNotLimbs) {
  Nodes nodes = Unity();
  for (const Bone root : {kHead, kHips}) {
    for (const float x : {-0.12F, 0.12F}) {
      int parent =
          std::ranges::find(nodes, root, &TestNode::bone) - nodes.begin();
      glm::vec3 position = nodes[parent].position + glm::vec3(x, 0.05, -0.05);
      for (int link = 0; link < (root == kHead ? 9 : 6);
           ++link, position.y -= 0.12F) {
        nodes.push_back({.parent = parent, .bone = root, .position = position});
        parent = static_cast<int>(nodes.size()) - 1;
      }
    }
  }
  ExpectBinds(Unnamed(nodes), {.rest = APose()});
}

TEST(ShapeTest, AChainIsRefused) {
  EXPECT_TRUE(FailsWith(
      BindRig(MakeSkeleton(Describe("a=hips, b=spine, c=chest, d=head")), {}),
      "missing hips, spine, neck and head"));
}

}  // namespace
}  // namespace mien
