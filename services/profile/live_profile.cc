#include "services/profile/live_profile.h"

#include <cmath>

#include "glm/common.hpp"
#include "services/profile/declarations.h"

namespace mien {
namespace {

constexpr float kGlideS = 0.6f;

}  // namespace

void LiveProfile::Set(v1::Profile target, bool glide) {
  auto next = std::make_unique<v1::Profile>(std::move(target));
  glides_.clear();
  elapsed_s_ = 0;
  if (glide) FindGlides(*current_, *next);
  own_ = std::move(next);
  current_ = own_.get();
  Advance(0);
}

void LiveProfile::FindGlides(const google::protobuf::Message& from,
                             google::protobuf::Message& to) {
  const auto* access = to.GetReflection();
  for (int i = 0; i < to.GetDescriptor()->field_count(); ++i) {
    const auto* field = to.GetDescriptor()->field(i);
    if (IsSection(field)) {
      FindGlides(access->GetMessage(from, field),
                 *access->MutableMessage(&to, field));
    } else if (field->cpp_type() ==
               google::protobuf::FieldDescriptor::CPPTYPE_FLOAT) {
      const Glide glide{&to, field, access->GetFloat(from, field),
                        access->GetFloat(to, field)};
      if (glide.from != glide.to) glides_.push_back(glide);
    }
  }
}

void LiveProfile::Advance(float dt) {
  elapsed_s_ += dt;
  const float progress = glm::smoothstep(0.0f, kGlideS, elapsed_s_);
  for (const Glide& glide : glides_) {
    glide.section->GetReflection()->SetFloat(
        glide.section, glide.field, std::lerp(glide.from, glide.to, progress));
  }
  if (elapsed_s_ >= kGlideS) glides_.clear();
}

}  // namespace mien
