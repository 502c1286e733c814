#include "services/face/face.h"

#include <algorithm>

namespace mien {

void Face::Compose(FaceWeights& face) const {
  const FaceLayers& layers = context_.face;
  face = layers.lips;
  for (size_t i = 0; i < layers.eyes.size(); ++i)
    face[i] = std::max(face[i], layers.eyes[i]);
}

}  // namespace mien
