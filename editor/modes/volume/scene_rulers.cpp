#include "modes/volume/scene_rulers.hpp"

#include "modes/volume/scene_shapes.hpp"

#include <QLineF>

namespace waysmith::editor {
namespace {

/// 1, 2 or 5 times a power of ten.
double roundStepFrom(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double times : {1, 2, 5}) {
        if (times * power >= least) return times * power;
    }
    return 10 * power;
}

struct RulerEdge {
    Point3 from{};
    Point3 to{};
    Point3 outwards{}; ///< Of length 1, across the view.
    double pixels = 0;
};

/// Of the four edges along an axis, the leftmost if it stands upright on the screen, and else the
/// lowest.
std::optional<RulerEdge> edgeAlong(int axis, const Box3& extent, const OrbitCamera& camera) {
    const int up = upAxisOf(camera.axes);
    std::optional<RulerEdge> best;
    double bestRank = -HUGE_VAL;
    for (int corner = 0; corner < 8; ++corner) {
        if ((corner >> axis & 1) != 0 || (corner >> up & 1) != 0) continue;
        const Point3 from = cornerOf(extent, corner);
        const Point3 to = cornerOf(extent, corner | 1 << axis);
        const auto start = camera.onScreen(from);
        const auto end = camera.onScreen(to);
        const auto middle = camera.onScreen(middleOf(extent));
        if (!start || !end || !middle) return std::nullopt;
        const QLineF line(*start, *end);
        const double rank = axis == up ? -start->x() : line.center().y() - line.center().x() / 100;
        if (rank <= bestRank || line.length() < 1) continue;
        bestRank = rank;
        QPointF aside = QPointF(line.dy(), -line.dx()) / line.length();
        if (QPointF::dotProduct(aside, line.center() - *middle) < 0) aside = -aside;
        best = {from, to, camera.inScene({aside.x(), -aside.y(), 0}), line.length()};
    }
    return best;
}

} // namespace

Rulers rulersOf(const Box3& extent, const OrbitCamera& camera, const QColor& colour) {
    constexpr double shortestPixels = 24;
    constexpr double pixelsApart = 44;
    constexpr double mostTicks = 40;
    constexpr std::array<QColor, 3> axisInks{{{214, 92, 32}, {92, 148, 28}, {60, 128, 230}}};
    Rulers rulers;
    std::vector<SceneLabel> numbers;
    for (int axis = 0; axis < 3; ++axis) {
        const auto edge = edgeAlong(axis, extent, camera);
        if (!edge || edge->pixels < shortestPixels) continue;
        const double low = extent.low.at(axis);
        const double length = extent.high.at(axis) - low;
        const auto beside = [&](double share, double pixels) {
            const Point3 point = partWay(edge->from, edge->to, share);
            return stepped(point, edge->outwards, pixels * camera.pixelAt(point));
        };
        constexpr double gap = 7;
        rulers.strokes.push_back(
            strokeInstance(beside(0, gap), beside(1, gap), axisInks.at(axis), 2));
        const double step =
            roundStepFrom(length / std::clamp(edge->pixels / pixelsApart, 2.0, mostTicks));
        const double first = std::ceil(low / step);
        for (int tick = 0; tick <= mostTicks && (first + tick) * step <= low + length; ++tick) {
            const double value = (first + tick) * step + 0.0;
            const double share = (value - low) / length;
            rulers.strokes.push_back(
                strokeInstance(beside(share, gap), beside(share, gap + 4), axisInks.at(axis), 1.5));
            numbers.push_back({beside(share, gap + 13), QString::number(value),
                               SceneLabel::Style::Number, colour});
        }
        rulers.labels.push_back({beside(0.5, gap + 35), QString("xyz").at(axis),
                                 SceneLabel::Style::Axis, axisInks.at(axis)});
    }
    rulers.labels.insert(rulers.labels.end(), numbers.begin(), numbers.end());
    return rulers;
}

} // namespace waysmith::editor
