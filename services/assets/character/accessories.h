#ifndef MIEN_SERVICES_ASSETS_CHARACTER_ACCESSORIES_H_
#define MIEN_SERVICES_ASSETS_CHARACTER_ACCESSORIES_H_

#include "services/assets/character/variants.h"

namespace mien::character {

// Glasses and earrings, in head space.
Mesh BuildAccessories(const Variant& variant);

}  // namespace mien::character

#endif  // MIEN_SERVICES_ASSETS_CHARACTER_ACCESSORIES_H_
