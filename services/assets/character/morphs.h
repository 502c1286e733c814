#ifndef MIEN_SERVICES_ASSETS_CHARACTER_MORPHS_H_
#define MIEN_SERVICES_ASSETS_CHARACTER_MORPHS_H_

#include <vector>

#include "services/assets/character/face_mesh.h"
#include "services/assets/character/head_shape.h"
#include "services/assets/character/model.h"

namespace mien::character {

// Whether morphs turn the normals too.
enum class Shading { kFixed, kFollowsShape };

// One morph for each FaceChannel, in model space.
std::vector<Morph> BuildMorphs(const HeadShape& head, const FaceMesh& face,
                               Shading shading);

}  // namespace mien::character

#endif  // MIEN_SERVICES_ASSETS_CHARACTER_MORPHS_H_
