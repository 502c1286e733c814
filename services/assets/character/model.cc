#include "services/assets/character/model.h"

#include "proto/codec/face_channels.h"
#include "services/assets/character/body.h"

namespace mien::character {

Model BuildModel(int index) {
  const Variant& variant = GetVariant(index);
  Model model = {.joints = PlaceJoints(variant.build.shoulders),
                 .scale = variant.build.height / kModelHeight};
  Mesh clothes = BuildTop(variant, model.joints);
  clothes.Append(BuildLegs(variant, model.joints));
  model.body = {{"Clothes", 0.9f, clothes},
                {"Skin", 0.6f, BuildBareSkin(variant, model.joints)}};
  Mesh head =
      Ellipsoid({kHeadOrigin, variant.face.skin}, {0.09f, 0.13f, 0.085f}, 24);
  head.AppendPair(Ellipsoid({model.joints[kLeftEye] + vec3(0, 0, 0.015f),
                             Color(0), Skin::Of(kLeftEye)},
                            vec3(0.01f), 8));
  model.face = {{"Face", 0.6f, head, std::vector<Morph>(kFaceChannelCount)}};
  return model;
}

}  // namespace mien::character
