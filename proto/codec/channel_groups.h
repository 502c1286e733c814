#ifndef MIEN_PROTO_CODEC_CHANNEL_GROUPS_H_
#define MIEN_PROTO_CODEC_CHANNEL_GROUPS_H_

#include <array>
#include <cstdint>
#include <initializer_list>

#include "proto/codec/channels.h"

namespace mien {

// Channels that tend to move alike share one code parameter.
struct ChannelGroup {
  std::array<uint16_t, 28> channels{};
  int size = 0;
};

// The largest order of Exp-Golomb code that a group may use.
inline constexpr uint32_t kMaxCodeOrder = 30;

namespace groups {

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

// In wire order. The busiest come first, because still ones at the end cost
// nothing.
inline constexpr ChannelGroup kChannelGroups[] = {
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

}  // namespace groups

using groups::kChannelGroups;

}  // namespace mien

#endif  // MIEN_PROTO_CODEC_CHANNEL_GROUPS_H_
