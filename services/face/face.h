#ifndef MIEN_SERVICES_FACE_FACE_H_
#define MIEN_SERVICES_FACE_FACE_H_

#include "services/context/character_context.h"

namespace mien {

// The compositor: the one writer of a character's face.
class Face {
 public:
  explicit Face(const CharacterContext& context) : context_(context) {}

  // Finalize: resolves what the other modules submitted.
  void Compose(FaceWeights& face) const;

 private:
  const CharacterContext& context_;
};

}  // namespace mien

#endif  // MIEN_SERVICES_FACE_FACE_H_
