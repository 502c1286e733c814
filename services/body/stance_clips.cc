#include "services/body/stance_clips.h"

#include "services/pose/rotation.h"

namespace mien {
namespace {

constexpr float kLoopS = 12;
constexpr int kSpans = 120;

// `lift` raises the forearm from hanging, at 0, to gesturing, at 1.
void PoseArm(bool left, float sway, float lift, Pose& pose) {
  const auto set = [&](int bone, const glm::quat& q) {
    pose.rotations.Set(
        left ? static_cast<Bone>(bone) : MirrorBone(static_cast<Bone>(bone)),
        left ? q : Mirrored(q));
  };
  set(kLeftShoulder, Turn({0, 0, -5}));
  set(kLeftUpperArm, Turn({3 + sway - 8 * lift, 0, 0}) *
                         Turn({0, 0, -74 + 3 * lift}) * Turn({12, 0, 0}));
  set(kLeftLowerArm,
      Turn({0, -16 - 2 * sway - 62 * lift, 0}) * Turn({-25 * lift, 0, 0}));
  set(kLeftHand, Turn({-20 * lift, 0, -6 + 10 * lift}));
  set(kLeftThumbMetacarpal, Turn({18, 12, -8}));
  set(kLeftThumbProximal, Turn({0, 12, 0}));
  set(kLeftThumbDistal, Turn({0, 12, 0}));
  for (int finger = 0; finger < 4; ++finger) {
    const float curl = -14 - 4 * static_cast<float>(finger);
    set(kLeftIndexProximal + finger, Turn({0, 0, curl}));
    set(kLeftIndexIntermediate + finger, Turn({0, 0, 1.3f * curl}));
    set(kLeftIndexDistal + finger, Turn({0, 0, 0.7f * curl}));
  }
}

Clip MakeLoop(const char* name, float talk) {
  Clip clip{name, kLoopS, std::vector<Pose>(kSpans + 1)};
  for (int key = 0; key <= kSpans; ++key) {
    const auto wave = [&](float cycles, float phase) {
      return std::sin(2 * kPi * cycles * static_cast<float>(key) / kSpans +
                      phase);
    };
    Pose& pose = clip.keys[key];
    pose.rotations.Set(
        kSpine, Turn({0.5f * wave(2, 1), wave(1, 2), 0.8f * wave(1, 0)}));
    pose.rotations.Set(kUpperChest,
                       Turn({0, talk * 1.5f * wave(3, 0), -0.6f * wave(1, 0)}));
    PoseArm(true, wave(2, 0),
            talk * (0.6f + 0.2f * wave(3, 1) + 0.08f * wave(11, 0)), pose);
    PoseArm(false, wave(1, 2),
            talk * (0.85f + 0.15f * wave(4, 0) + 0.1f * wave(13, 1)), pose);
  }
  AlignHemispheres(clip);
  return clip;
}

}  // namespace

const Clip& IdleClip() {
  static const Clip* const clip = new Clip(MakeLoop("idle", 0));
  return *clip;
}

const Clip& TalkClip() {
  static const Clip* const clip = new Clip(MakeLoop("talk", 1));
  return *clip;
}

}  // namespace mien
