#include "services/assets/character/scalp.h"

namespace mien::character {
namespace {

// Steps of this many turns never line up.
constexpr float kGoldenTurn = 0.381966f;

vec3 Direction(ScalpPlace place) {
  const vec2 angles = vec2(place) * kDegree;
  return {std::sin(angles.x) * std::cos(angles.y), std::sin(angles.y),
          std::cos(angles.x) * std::cos(angles.y)};
}

vec3 Radial(vec3 point) {
  return glm::normalize(vec3(point.x, glm::max(point.y, 0.0f), point.z));
}

// From the forehead, down the sideburn and round the ear to the nape.
std::vector<ScalpPlace> LeftHairline(float brow) {
  return {{0, brow, 0}, {22, brow, 0}, {44, brow - 5, 0}, {58, 22, 0},
          {68, 8, 0},   {77, -11, 0},  {84, -8, 0},       {92, 5, 0},
          {106, -8, 0}, {122, -30, 0}, {150, -40, 0},     {180, -42, 0}};
}

}  // namespace

vec3 Scalp::Locate(ScalpPlace place) const {
  const vec3 direction = Direction({place.x, glm::max(place.y, 0.0f), 0});
  return head_.Skull(direction) + direction * place.z +
         vec3(0, 1.8f * glm::min(place.y, 0.0f), 0);
}

void Scalp::AddCap(float brow, ScalpPlace whorl, float ridges) {
  constexpr int kColumns = 66;
  constexpr float kRows[] = {0,     0.012f, 0.05f, 0.13f, 0.25f,
                             0.39f, 0.54f,  0.7f,  0.85f, 0.995f};
  const std::vector<ScalpPlace> hairline = LeftHairline(brow);
  const vec3 pole = Direction(whorl);
  mesh_.Append(Tube(std::size(kRows), kColumns, [&](int row, int column) {
    const float turn = 2.0f * column / kColumns;
    ScalpPlace start = Spline(hairline, turn > 1 ? 2 - turn : turn);
    if (turn > 1) start.x = -start.x;
    const vec3 edge = Direction(start);
    const float t = kRows[row];
    const float arc = std::acos(glm::dot(edge, pole));
    const vec3 direction = glm::normalize(edge * std::sin((1 - t) * arc) +
                                          pole * std::sin(t * arc));
    const float groove = column % 3 == 0 ? ridges * Ease(0, 0.1f, t) : 0;
    const float body =
        whorl.z * (0.55f + 0.45f * Ease(-0.1f, 0.7f, direction.y));
    const float lift =
        row == 0 ? -2 : 1.5f + body * std::sqrt(Ease(0, 0.25f, t)) - groove;
    return Vertex{head_.Skull(direction) + direction * lift,
                  color_ * (0.85f - 0.09f * groove)};
  }));
}

void Scalp::AddShaded(Mesh part, const std::function<vec3(vec3)>& outward) {
  const float tone = 0.9f + 0.22f * glm::fract(kGoldenTurn * ++clumps_);
  for (Vertex& vertex : part.vertices) {
    const float facing = glm::dot(vertex.normal, outward(vertex.position));
    vertex.color =
        color_ * tone * glm::mix(0.55f, 1.0f, Ease(-0.5f, 0.9f, facing));
  }
  mesh_.Append(part);
}

void Scalp::AddStrand(const Lock& lock,
                      const std::function<vec3(vec3)>& outward) {
  AddShaded(
      Sweep(14, 8,
            [&](float step) {
              const float t = glm::mix(step, Ease(0, 1, step), 0.5f);
              const vec3 centre = Spline(lock.path, t);
              const float root =
                  std::sqrt(1 - Square(1 - glm::min(1.0f, t / 0.25f)));
              const float tip =
                  1 - Square(glm::max(0.0f, t - lock.taper) / (1 - lock.taper));
              const float size = 0.02f + root * tip;
              return Section{{.position = centre, .normal = outward(centre)},
                             lock.width * size,
                             lock.thickness * std::pow(size, 0.8f)};
            }),
      outward);
}

void Scalp::AddLock(const Lock& lock) {
  Lock placed = lock;
  for (vec3& point : placed.path) point = Locate(point);
  AddStrand(placed, Radial);
}

void Scalp::AddLooseLock(const Lock& lock, vec3 facing) {
  AddStrand(lock, [facing](vec3) { return facing; });
}

void Scalp::AddBall(vec3 centre, vec3 radii) {
  AddShaded(Ellipsoid({centre}, radii, 14), Radial);
}

void Scalp::AddCurls(float radius, float lift, float lowest, int count) {
  for (int i = 0; i < count; ++i) {
    const float elevation = std::asin(1 - 1.6f * (i + 0.5f) / count) / kDegree;
    const float azimuth = 360 * glm::fract(i * kGoldenTurn) - 180;
    const float limit =
        glm::mix(glm::mix(43.0f, lowest, Ease(30, 85, std::abs(azimuth))),
                 lowest - 28, Ease(95, 150, std::abs(azimuth)));
    if (elevation < limit) continue;
    const vec3 direction = Direction({azimuth, elevation, 0});
    const float size = radius * (0.88f + 0.24f * glm::fract(i * 0.7549f));
    const float height =
        lift * (0.35f + 0.65f * Ease(limit, limit + 28, elevation));
    AddShaded(
        Ellipsoid({head_.Skull(direction) + direction * height}, vec3(size), 8),
        Radial);
  }
}

}  // namespace mien::character
