#ifndef MIEN_CLIENT_SDK_CPP_C_API_SAMPLE_H_
#define MIEN_CLIENT_SDK_CPP_C_API_SAMPLE_H_

#include <memory>
#include <vector>

#include "mien/axes.h"
#include "mien/mien.h"
#include "mien/sample.h"

struct MienRig {
  std::shared_ptr<const mien::BoundRig> bound;
};

struct MienSample {
  const mien::Axes axes;
  mien::RoomSample room;

  // What the last MienCharacter points to.
  std::shared_ptr<const mien::BoundRig> rig;
  mien::RigPose pose;
  std::vector<MienNode> nodes;
  std::vector<MienMorph> morphs;
  std::vector<MienValue> values;
  std::vector<mien::AnimatedNode> animated;
};

#endif  // MIEN_CLIENT_SDK_CPP_C_API_SAMPLE_H_
