// Prints docs/images/gaze.svg: the kinematics beside the human figures.

#include <cstdio>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "tests/services/gaze/gaze_measures.h"

namespace mien {
namespace {

constexpr char kMien[] = "#0b6fb8";
constexpr char kPeople[] = "#c2410c";

// One panel, drawn in the data's own units.
class Panel {
 public:
  Panel(int column, const char* title, const char* x_label, glm::vec2 most,
        glm::vec2 step)
      : left_(50 + 320 * static_cast<float>(column)), most_(most) {
    absl::PrintF("<text x='%g' y='22' font-weight='bold'>%s</text>\n", left_,
                 title);
    absl::PrintF("<text x='%g' y='276' text-anchor='middle'>%s</text>\n",
                 left_ + 125, x_label);
    for (int i = 0; static_cast<float>(i) * step.y <= most.y; ++i) {
      const float y = static_cast<float>(i) * step.y;
      Line({{0, y}, {most.x, y}}, "#ddd", 1);
      absl::PrintF("<text x='%g' y='%.1f' text-anchor='end'>%g</text>\n",
                   left_ - 6, At({0, y}).y + 4, y);
    }
    for (int i = 0; static_cast<float>(i) * step.x <= most.x; ++i) {
      const float x = static_cast<float>(i) * step.x;
      absl::PrintF("<text x='%.1f' y='257' text-anchor='middle'>%g</text>\n",
                   At({x, 0}).x, x);
    }
  }

  void Line(const std::vector<glm::vec2>& points, const char* colour,
            float width = 2) const {
    absl::PrintF("<polyline fill='none' stroke='%s' stroke-width='%g' points='",
                 colour, width);
    for (const glm::vec2& point : points)
      absl::PrintF("%.1f,%.1f ", At(point).x, At(point).y);
    absl::PrintF("'/>\n");
  }

  void Label(glm::vec2 point, const std::string& text,
             const char* colour) const {
    absl::PrintF("<text x='%.1f' y='%.1f' fill='%s'>%s</text>\n", At(point).x,
                 At(point).y, colour, text);
  }

 private:
  glm::vec2 At(glm::vec2 point) const {
    return {left_ + 250 * point.x / most_.x, 240 - 200 * point.y / most_.y};
  }

  float left_;
  glm::vec2 most_;
};

void PlotSaccades() {
  const Panel panel(0, "Peak saccade speed, deg/s", "amplitude, deg", {35, 600},
                    {5, 100});
  std::vector<glm::vec2> curve;
  for (int degrees = 1; degrees <= 35; ++degrees)
    curve.emplace_back(degrees, PeakSaccadeSpeed(static_cast<float>(degrees)));
  panel.Line(curve, kMien);
  for (const auto& [degrees, mean, deviation] : kHumanSaccades) {
    panel.Line({{degrees, mean - deviation}, {degrees, mean + deviation}},
               kPeople);
    panel.Line({{degrees - 0.7f, mean}, {degrees + 0.7f, mean}}, kPeople);
  }
  panel.Label({17, 170}, "Mien", kMien);
  panel.Label({17, 120}, "people, mean and SD", kPeople);
}

void PlotShift() {
  const Panel panel(1, "A 130 deg shift, deg of yaw", "seconds", {2.5f, 140},
                    {0.5f, 20});
  const std::vector<ShiftSample> samples = LargeShift();
  const std::pair<const char*, const char*> parts[] = {
      {"eyes in head", kMien},
      {"head on chest", "#15803d"},
      {"chest", "#7e22ce"},
      {"feet", "#555"}};
  for (size_t part = 0; part < std::size(parts); ++part) {
    std::vector<glm::vec2> curve;
    for (size_t i = 0; i < samples.size() && samples[i].seconds <= 2.5f; i += 2)
      curve.emplace_back(samples[i].seconds, samples[i].yaws[part]);
    panel.Line(curve, parts[part].second);
    panel.Label({1.65f, 95 - 10 * static_cast<float>(part)}, parts[part].first,
                parts[part].second);
  }
}

void PlotBlinks() {
  const Panel panel(2, "Intervals between blinks, %",
                    "seconds, in conversation", {10, 25}, {2, 5});
  const std::vector<double> intervals = BlinkIntervals(30, true);
  double sum = 0;
  std::array<float, 20> bins{};
  for (const double interval : intervals) {
    sum += interval;
    bins[std::min<size_t>(static_cast<size_t>(2 * interval),
                          bins.size() - 1)] +=
        100 / static_cast<float>(intervals.size());
  }
  for (size_t i = 0; i < bins.size(); ++i) {
    const float x = (static_cast<float>(i) + 0.5f) / 2;
    panel.Line({{x, 0}, {x, bins[i]}}, kMien, 11);
  }
  panel.Line({{60.0f / 26, 0}, {60.0f / 26, 25}}, kPeople);
  panel.Label({3.5f, 22}, "people's mean: 26 a minute", kPeople);
  panel.Label({3.5f, 17.5f},
              absl::StrFormat("Mien: %.0f a minute",
                              60 * static_cast<double>(intervals.size()) / sum),
              kMien);
}

}  // namespace
}  // namespace mien

int main() {
  std::puts(
      "<svg xmlns='http://www.w3.org/2000/svg' width='960' height='286' "
      "font-family='sans-serif' font-size='12'>");
  std::puts("<rect width='960' height='286' fill='white'/>");
  mien::PlotSaccades();
  mien::PlotShift();
  mien::PlotBlinks();
  std::puts("</svg>");
}
