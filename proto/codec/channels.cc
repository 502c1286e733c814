#include "proto/codec/channels.h"

#include <initializer_list>

namespace mien {
namespace {

// A joint is as fine as its lever on the skin is long. From the hips to the
// eyes, the limit on gaze direction is the tighter one.
constexpr float RotationScale(int rotation) {
  if (rotation == kRootRotation) return 32768;
  if (rotation <= kRightEye) return 9216;
  if (rotation == kJaw) return 256;
  if (rotation < kLeftThumbMetacarpal) {
    // A leg's joint, then an arm's, from the body outward.
    constexpr float kLimbs[] = {5632, 7168, 3072, 6144, 1024, 4096, 256, 2048};
    return kLimbs[(rotation - kLeftUpperLeg) / 2];
  }
  constexpr float kFingers[] = {576, 384, 224};
  return kFingers[(rotation - kLeftThumbMetacarpal) / 10];
}

class GroupBuilder {
 public:
  constexpr GroupBuilder& Range(int first, int count) {
    for (int i = 0; i < count; ++i) group_.channels[group_.size++] = first + i;
    return *this;
  }
  constexpr GroupBuilder& Axes(std::initializer_list<int> axes,
                               std::initializer_list<int> rotations) {
    for (const int rotation : rotations) {
      for (const int axis : axes) Range(axis + rotation, 1);
    }
    return *this;
  }
  constexpr GroupBuilder& Whole(std::initializer_list<int> rotations) {
    return Axes({kXChannels, kYChannels, kZChannels}, rotations);
  }
  // The three joints of each of `count` fingers, from the one rooted at
  // `first`.
  constexpr GroupBuilder& Fingers(std::initializer_list<int> axes, int first,
                                  int count) {
    for (int root = first; root < first + count; ++root) {
      Axes(axes, {root, root + 10, root + 20});
    }
    return *this;
  }
  constexpr ChannelGroup Build() const { return group_; }

 private:
  ChannelGroup group_;
};

constexpr ChannelGroup Face(FaceChannel first, FaceChannel last) {
  return GroupBuilder().Range(kFaceChannels + first, last - first + 1).Build();
}

constexpr ChannelGroup FingerCurl(Bone index) {
  return GroupBuilder().Fingers({kZChannels}, index, 4).Build();
}

constexpr ChannelGroup Thumb(Bone thumb) {
  return GroupBuilder()
      .Fingers({kXChannels, kYChannels, kZChannels}, thumb, 1)
      .Build();
}

constexpr ChannelGroup FingerSpread(Bone index) {
  return GroupBuilder().Fingers({kXChannels, kYChannels}, index, 4).Build();
}

// The busiest come first, because still ones at the end cost nothing.
constexpr ChannelGroup kGroups[] = {
    GroupBuilder()
        .Axes({kXChannels, kYChannels}, {kLeftEye, kRightEye})
        .Build(),
    GroupBuilder().Whole({kNeck, kHead}).Build(),
    GroupBuilder().Whole({kHips, kSpine, kChest, kUpperChest}).Build(),
    GroupBuilder().Range(kHipsChannels, 3).Build(),
    GroupBuilder()
        .Whole({kLeftShoulder, kLeftUpperArm, kLeftLowerArm, kLeftHand})
        .Build(),
    GroupBuilder()
        .Whole({kRightShoulder, kRightUpperArm, kRightLowerArm, kRightHand})
        .Build(),
    GroupBuilder()
        .Whole({kLeftUpperLeg, kLeftLowerLeg, kLeftFoot, kRightUpperLeg,
                kRightLowerLeg, kRightFoot})
        .Build(),
    GroupBuilder().Range(kParameterChannels, 8).Build(),
    Face(kEyeBlinkLeft, kEyeBlinkRight),
    Face(kEyeLookDownLeft, kEyeLookUpRight),
    Face(kEyeSquintLeft, kNoseSneerRight),
    Face(kVisemeSil, kVisemeU),
    GroupBuilder().Axes({kXChannels}, {kJaw}).Build(),
    Face(kJawForward, kTongueOut),
    FingerCurl(kLeftIndexProximal),
    FingerCurl(kRightIndexProximal),
    Thumb(kLeftThumbMetacarpal),
    Thumb(kRightThumbMetacarpal),
    GroupBuilder().Range(kPositionChannels, 3).Whole({kRootRotation}).Build(),
    GroupBuilder()
        .Whole({kLeftToes, kRightToes})
        .Axes({kZChannels}, {kLeftEye, kRightEye})
        .Axes({kYChannels, kZChannels}, {kJaw})
        .Build(),
    GroupBuilder().Range(kParameterChannels + 8, 8).Build(),
    GroupBuilder().Range(kParameterChannels + 16, 8).Build(),
    FingerSpread(kLeftIndexProximal),
    FingerSpread(kRightIndexProximal),
};

}  // namespace

constexpr std::array<float, kRotationCount> kRotationScales = [] {
  std::array<float, kRotationCount> scales{};
  for (int i = 0; i < kRotationCount; ++i) scales[i] = RotationScale(i);
  return scales;
}();

std::span<const ChannelGroup> ChannelGroups() { return kGroups; }

}  // namespace mien
