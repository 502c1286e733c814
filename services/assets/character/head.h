#ifndef MIEN_SERVICES_ASSETS_CHARACTER_HEAD_H_
#define MIEN_SERVICES_ASSETS_CHARACTER_HEAD_H_

#include "services/assets/character/face_mesh.h"
#include "services/assets/character/head_shape.h"

namespace mien::character {

// The parts of the head that expressions move, in head space.
struct Face {
  FaceMesh skin;
  // Brows, lashes and the inside of the mouth.
  FaceMesh details;
  FaceMesh eyes;
};

Face BuildFace(const HeadShape& head, Color hair);

Mesh BuildEars(const Features& features);

}  // namespace mien::character

#endif  // MIEN_SERVICES_ASSETS_CHARACTER_HEAD_H_
