#ifndef MIEN_SERVICES_BODY_BODY_PARTS_H_
#define MIEN_SERVICES_BODY_BODY_PARTS_H_

#include <vector>

#include "services/body/actions.h"
#include "services/body/body_language.h"
#include "services/body/errand.h"
#include "services/body/legs.h"
#include "services/body/pointing.h"
#include "services/body/standing.h"
#include "services/body/talk.h"

namespace mien {

// What Body is made of.
struct BodyParts {
  // A Stop whose handle waits for the body to come to rest.
  struct Stopping {
    uint32_t handle;
    bool action;
    bool movement;
  };

  explicit BodyParts(const Situation& initial) : situation(initial) {}

  // Brings the situation's settings up to date.
  void ReadProfile();

  Situation situation;
  Wishes wishes;
  Grants grants;
  Travel travel{situation};
  Errand errand{situation, travel};
  Gait gait{situation};
  Standing standing{situation};
  Feet feet{situation, standing.stance()};
  Legs legs{situation};
  Talk talk{situation};
  Actions actions{situation};
  Pointing pointing{situation};
  BodyLanguage language{situation};
  std::optional<Stopping> stopping;
};

}  // namespace mien

#endif  // MIEN_SERVICES_BODY_BODY_PARTS_H_
