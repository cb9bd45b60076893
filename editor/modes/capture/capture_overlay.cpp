#include "modes/capture/capture_overlay.hpp"

#include "overlays/ink.hpp"

#include <waysmith/geometry/vectors.hpp>

namespace waysmith::editor {
namespace {

constexpr QColor agentInk{11, 110, 117};
constexpr QColor cutOffInk{120, 120, 128};
constexpr int heatShades = 100;
/// The coolest that is drawn has this share of the hottest.
constexpr double heatRange = 100;

bool isDrawn(const CapturedUnit& unit) {
    return unit.state != Agent::State::Left && unit.state != Agent::State::Crossing;
}

double radiusOnScreen(const CapturedUnit& unit, const Scene& scene) {
    return std::max(unit.radius * scene.viewport.scale, 2.0);
}

QColor heatInk(double share) {
    return ink::ramp(0.1 + 0.9 * share);
}

} // namespace

const CapturedUnit* CaptureOverlay::chosenAgent() const {
    std::optional<UnitId> wanted = session_.state().rows.filter().unit;
    if (const CapturedQuestion* question = session_.chosen())
        wanted = {question->unit, question->isAgent};
    const std::vector<CapturedUnit>& units = session_.state().units;
    const auto found = std::ranges::find_if(units, [&](const CapturedUnit& unit) {
        return unit.radius > 0 && wanted == UnitId{unit.id, true};
    });
    return found != units.end() ? &*found : nullptr;
}

void CaptureOverlay::paintAgents(QPainter& painter, const Scene& scene) const {
    // Points of one pen are drawn at once, which thousands need.
    std::map<std::tuple<bool, bool, double>, QPolygonF> dots;
    const QRectF view = scene.viewport.screen().adjusted(-40, -40, 40, 40);
    for (const CapturedUnit& unit : session_.state().units) {
        const QPointF place = scene.seenAt(unit.at);
        if (unit.object == ObjectId::None && isDrawn(unit) && view.contains(place))
            dots[{scene.isElsewhere(unit.at), unit.state >= Agent::State::CutOff,
                  radiusOnScreen(unit, scene)}]
                << place;
    }
    for (const auto& [look, places] : dots) {
        const auto [isElsewhere, isCutOff, radius] = look;
        painter.setOpacity(isElsewhere ? ink::elsewhere : 1);
        painter.setRenderHint(QPainter::Antialiasing, places.size() < 3000);
        if (radius > 3) {
            painter.setPen(QPen(ink::casing, 2 * radius + 2, Qt::SolidLine, Qt::RoundCap));
            painter.drawPoints(places);
        }
        painter.setPen(QPen(isCutOff ? cutOffInk : agentInk, 2 * radius, Qt::SolidLine,
                            radius > 3 ? Qt::RoundCap : Qt::SquareCap));
        painter.drawPoints(places);
    }
    painter.setOpacity(1);
    painter.setRenderHint(QPainter::Antialiasing);
}

void CaptureOverlay::paintSightings(QPainter& painter, const Scene& scene) const {
    const QStringList duties{
        {}, {}, tr("noticing"), tr("chasing"), tr("searching"), tr("returning")};
    const std::vector<CapturedUnit>& units = session_.state().units;
    QList<QLineF> lines;
    for (const CapturedUnit& unit : units) {
        for (const std::size_t target : unit.sees) {
            QLineF line(scene.seenAt(unit.at), scene.seenAt(units[target].at));
            if (line.length() > 20) line.setLength(line.length() - 12);
            ink::addArrow(lines, line, 8);
        }
    }
    for (const QPen& pen : {QPen(ink::casing, 4), QPen(ink::alarm, 2)}) {
        painter.setPen(pen);
        painter.drawLines(lines);
    }
    for (const CapturedUnit& unit : units) {
        const QString duty = duties.value(static_cast<int>(unit.duty));
        if (!duty.isEmpty() && scene.viewport.screen().contains(scene.seenAt(unit.at)))
            ink::drawTag(painter, scene, scene.seenAt(unit.at) - QPointF(0, 14), duty);
    }
}

void CaptureOverlay::paint(QPainter& painter, const Scene& scene) const {
    paintAgents(painter, scene);
    paintSightings(painter, scene);
    const CapturedUnit* agent = chosenAgent();
    if (agent == nullptr || !scene.viewport.screen().contains(scene.seenAt(agent->at))) return;
    const double radius = std::max(radiusOnScreen(*agent, scene) + 4, 13.0);
    QPainterPath ring;
    ring.addEllipse(scene.seenAt(agent->at), radius, radius);
    ink::strokeCased(painter, ring, QPen(ink::selected, 2));
    const Cell cell = scene.level.grid.cellAt(agent->at);
    const bool isNamedAbove = std::ranges::count(scene.level.markers, cell, &Marker::at) > 0;
    const double drop = isNamedAbove ? radius + 4 + painter.fontMetrics().height() : -radius - 2;
    ink::drawTag(painter, scene, scene.seenAt(agent->at) + QPointF(0, drop),
                 tr("agent %1").arg(agent->id));
}

Legend CaptureOverlay::legend(const Level& /*level*/) const {
    using Symbol = LegendEntry::Symbol;
    const auto any = [&](const auto& fits) {
        return std::ranges::any_of(session_.state().units, fits);
    };
    Legend legend;
    if (any([](const CapturedUnit& unit) { return unit.object == ObjectId::None; }))
        legend.push_back({tr("agent"), agentInk, Symbol::Dot});
    if (any([](const CapturedUnit& unit) {
            return unit.object == ObjectId::None && unit.state == Agent::State::CutOff;
        }))
        legend.push_back({tr("cut off"), cutOffInk, Symbol::Dot});
    if (any([](const CapturedUnit& unit) { return !unit.sees.empty(); }))
        legend.push_back({tr("sees"), ink::alarm, Symbol::Arrow});
    return legend;
}

Tint tintOf(const SearchHeat& heat) {
    const CellRect all = heat.microseconds.bounds();
    Tint tint{Layer(all.width(), all.height(), Shade::None)};
    for (int shade = 1; shade <= heatShades; ++shade)
        tint.colours.at(shade) =
            ink::withAlpha(heatInk(1.0 * shade / heatShades), 110 + 1.3 * shade).rgba();
    for (std::size_t chunk = 0; chunk < heat.microseconds.chunkCount(); ++chunk) {
        if (heat.microseconds.isUntouched(chunk)) continue;
        forEachCell(heat.microseconds.chunkBounds(chunk), [&](Cell cell) {
            const auto share = static_cast<double>(heat.microseconds.at(cell) / heat.hottest);
            if (!(share > 0)) return;
            const double warmth = 1 + std::log(share) / std::log(heatRange);
            tint.shades.set(cell, static_cast<Shade>(static_cast<int>(
                                      std::clamp<double>(warmth * heatShades, 1, heatShades))));
        });
    }
    return tint;
}

const Tint* HeatOverlay::tint(const Scene& scene) const {
    const std::optional<Tint>& heat = session_.state().heat;
    return heat && heat->shades.bounds() == scene.level.grid.bounds() ? &*heat : nullptr;
}

Legend HeatOverlay::legend(const Level& /*level*/) const {
    const CaptureState& state = session_.state();
    if (!state.heat || state.hottest <= 0) return {};
    return {{tr("%1 of search in a cell").arg(microsecondsText(state.hottest)), heatInk(1)},
            {microsecondsText(state.hottest / 10), heatInk(0.5)},
            {tr("%1 or less").arg(microsecondsText(state.hottest / heatRange)), heatInk(0)}};
}

void AgentPicker::press(const Pointer& pointer, const Scene& scene) {
    std::optional<UnitId> picked;
    double nearest = HUGE_VAL;
    for (const CapturedUnit& unit : session_.state().units) {
        const double gap = QLineF(pointer.screen, scene.seenAt(unit.at)).length();
        if (unit.radius <= 0 || !isDrawn(unit) || gap > radiusOnScreen(unit, scene) + 8 ||
            gap >= nearest)
            continue;
        nearest = gap;
        picked = {unit.id, true};
    }
    session_.changeFilter([&](QuestionFilter& filter) { filter.unit = picked; });
}

QString AgentPicker::hint() const {
    return session_.capture() != nullptr
               ? tr("Click an agent to list only its questions, and elsewhere to list all.")
               : QString();
}

} // namespace waysmith::editor
