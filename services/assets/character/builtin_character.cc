#include "services/assets/character/builtin_character.h"

#include "services/assets/character/glb_writer.h"
#include "services/assets/character/model.h"

namespace mien {

std::string BuildCharacterGlb(int variant) {
  return character::WriteGlb(character::BuildModel(variant));
}

}  // namespace mien
