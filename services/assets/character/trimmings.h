#ifndef MIEN_SERVICES_ASSETS_CHARACTER_TRIMMINGS_H_
#define MIEN_SERVICES_ASSETS_CHARACTER_TRIMMINGS_H_

#include "services/assets/character/mesh.h"
#include "services/assets/character/variants.h"

namespace mien::character {

// The collar, hood, buttons and cords that lie on `torso`.
Mesh BuildTrimmings(const Outfit& outfit, const Mesh& torso);

}  // namespace mien::character

#endif  // MIEN_SERVICES_ASSETS_CHARACTER_TRIMMINGS_H_
