#ifndef MIEN_SERVICES_ASSETS_CHARACTER_MOUTH_H_
#define MIEN_SERVICES_ASSETS_CHARACTER_MOUTH_H_

#include <vector>

#include "services/assets/character/face_mesh.h"
#include "services/assets/character/head_shape.h"

namespace mien::character {

// Fills the left half of a hole in `skin` with lips, and puts the dark of the
// mouth behind them in `details`. `border` runs from the bottom to the top.
void AddLips(const HeadShape& head, const std::vector<int>& border,
             FaceMesh& skin, FaceMesh& details);

// The left half.
void AddMoustache(const HeadShape& head, Color hair, FaceMesh& details);

// Both halves.
void AddTeethAndTongue(const HeadShape& head, FaceMesh& details);

}  // namespace mien::character

#endif  // MIEN_SERVICES_ASSETS_CHARACTER_MOUTH_H_
