#include "tests/harness/shared_set.h"

#include <filesystem>

#include "absl/strings/str_replace.h"
#include "tests/support/test_data.h"

namespace mien {

std::string WriteSharedSet() {
  constexpr char kSet[] = R"({
    "idle": [{"file": "$UAL", "clip": "Idle_Loop"}, {"file": "$CLIPS/idle_loop.vrma"}],
    "talk": [{"file": "$UAL", "clip": "Idle_Talking_Loop"}],
    "listen": [{"file": "$M2M", "clip": "Idle Listening"}],
    "walk": {"file": "$UAL", "clip": "Walk_Loop"},
    "jog": {"file": "$UAL", "clip": "Jog_Fwd_Loop"},
    "actions": [
      {"name": "wave", "main": {"file": "$M2M", "clip": "Greeting"}, "mask": "upper"},
      {"name": "bow", "main": {"file": "$M2M", "clip": "Bow"}, "interruptible": false},
      {"name": "Head Nod", "aliases": ["agree"], "main": {"file": "$M2M", "clip": "Head Nod"}, "bones": ["neck"]},
      {"name": "sit", "hold": true,
       "intro": {"file": "$UAL", "clip": "Sitting_Enter"},
       "main": {"file": "$UAL", "clip": "Sitting_Idle_Loop"},
       "outro": {"file": "$UAL", "clip": "Sitting_Exit"}}]})";
  const std::string clips = std::filesystem::absolute(TestData("clips"));
  return WriteTempFile(
      "shared.json",
      absl::StrReplaceAll(
          kSet,
          {{"$UAL",
            clips + "/quaternius_ual/AnimationLibrary_Godot_Standard.gltf"},
           {"$M2M", clips + "/m2m_addon.glb"},
           {"$CLIPS", clips}}));
}

}  // namespace mien
