#ifndef MIEN_SERVICES_ASSETS_CHARACTER_EXPRESSIONS_H_
#define MIEN_SERVICES_ASSETS_CHARACTER_EXPRESSIONS_H_

#include "proto/codec/face_channels.h"
#include "services/assets/character/face_mesh.h"
#include "services/assets/character/head_shape.h"

namespace mien::character {

// How far an ARKit shape at full weight moves a point, in head space.
vec3 ShapeOffset(const HeadShape& head, FaceChannel shape,
                 const FacePoint& point);

// The same, for the shapes from kJawForward to kTongueOut.
vec3 MouthShapeOffset(FaceChannel shape, const FacePoint& point);

}  // namespace mien::character

#endif  // MIEN_SERVICES_ASSETS_CHARACTER_EXPRESSIONS_H_
