#ifndef MIEN_SERVICES_BODY_STANCE_CLIPS_H_
#define MIEN_SERVICES_BODY_STANCE_CLIPS_H_

#include "services/pose/clip.h"

namespace mien {

// Two loops of one length, with the same legs, made once and shared.
const Clip& IdleClip();
const Clip& TalkClip();

}  // namespace mien

#endif  // MIEN_SERVICES_BODY_STANCE_CLIPS_H_
