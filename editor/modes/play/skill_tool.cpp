#include "modes/play/skill_tool.hpp"

#include "modes/play/agent_overlay.hpp"
#include "modes/play/play_words.hpp"
#include "overlays/ink.hpp"

#include <waysmith/geometry/vectors.hpp>

namespace waysmith::editor {
namespace {

/// In map positions.
QPainterPath areaOutline(const spatial::Region<2>& area) {
    QPainterPath outline;
    if (const auto* sector = std::get_if<spatial::Sector<2>>(&area)) {
        const QPointF apex(sector->apex[0], sector->apex[1]);
        const QPointF reach(sector->range, sector->range);
        const double facing = angleOf({sector->direction[0], sector->direction[1]});
        outline.moveTo(apex);
        outline.arcTo({apex - reach, apex + reach}, -facing - sector->angle / 2, sector->angle);
    } else {
        const auto& shape = std::get<spatial::Shape<2>>(area);
        const QPointF middle(shape.centre[0], shape.centre[1]);
        QPolygonF corners;
        for (const Point corner : shape.corners)
            corners << middle + QPointF(corner.x, corner.y);
        outline.addPolygon(corners);
        if (corners.isEmpty()) outline.addEllipse(middle, shape.half[0], shape.half[0]);
    }
    outline.closeSubpath();
    return outline;
}

/// A game on hexes aims at a hex.
Point aimedPlace(const Grid& grid, const Pointer& pointer) {
    return grid.isHex() && !pointer.holds(Qt::ControlModifier) ? grid.centre(pointer.cell)
                                                               : pointer.position;
}

} // namespace

SkillTool::SkillTool(PlaySession& session) : session_(session) {
    connect(&session, &PlaySession::changed, this, &SkillTool::outdate);
    connect(&session.workspace(), &Workspace::opened, this, [this] {
        at_ = from_ = std::nullopt;
        outdate();
    });
}

void SkillTool::outdate() {
    session_.setAiming(aiming());
    emit aimed();
}

void SkillTool::setSkill(std::size_t index) {
    skill_ = index;
    outdate();
}

const Skill* SkillTool::skill() const {
    const auto& skills = session_.workspace().level().skills;
    return skills.empty() ? nullptr : &skills[std::min(skill_, skills.size() - 1)];
}

std::optional<Aiming> SkillTool::aiming() const {
    if (!at_ || skill() == nullptr || !session_.frame().problem.isEmpty()) return std::nullopt;
    return Aiming{*skill(), *at_, from_.value_or(*at_), from_ ? std::nullopt : session_.hero()};
}

void SkillTool::cast() {
    if (const auto own = aiming())
        session_.apply([own](Simulation& run) { run.cast(own->skill, own->among(run.agents())); });
}

void SkillTool::press(const Pointer& pointer, const Scene& scene) {
    if (!from_ && !session_.hero()) from_ = aimedPlace(scene.level.grid, pointer);
    drag(pointer);
}

void SkillTool::drag(const Pointer& pointer) {
    at_ = aimedPlace(session_.workspace().level().grid, pointer);
    outdate();
}

void SkillTool::rightClick(const Pointer& pointer, const Scene& scene) {
    const auto caster = session_.agentAt(pointer.position, 5 / scene.viewport.scale);
    from_ = caster ? std::nullopt : std::optional(aimedPlace(scene.level.grid, pointer));
    session_.select(caster ? std::vector{*caster} : std::vector<AgentId>());
}

QString SkillTool::hint() const {
    return skill() == nullptr
               ? tr("Add a skill in the panel first.")
               : tr("Click or drag to aim. Right-click chooses who casts, or from where. X casts.");
}

void SkillTool::paintVerdicts(QPainter& painter, const Scene& scene) const {
    constexpr double roomForWords = 60;
    std::vector<QPointF> tagged;
    const auto tag = [&](const Agent& agent, const QString& words, double room) {
        const QPointF place = scene.viewport.toScreen(agent.middle());
        const auto isClose = [&](QPointF other) {
            return std::abs(other.x() - place.x()) < room && std::abs(other.y() - place.y()) < 18;
        };
        if (tagged.size() >= 24 || std::ranges::any_of(tagged, isClose)) return;
        tagged.push_back(place);
        ink::drawTag(painter, scene, place - QPointF(0, screenRadiusOf(agent, scene) + 3), words);
    };
    painter.setBrush(Qt::NoBrush);
    for (const auto& [index, verdict] : targets().verdicts) {
        const Agent& agent = session_.agents()[index];
        const double radius = screenRadiusOf(agent, scene) + 1;
        painter.setPen(verdict == Verdict::Hit ? QPen(ink::alarm, std::clamp(radius / 3, 1.0, 2.5))
                                               : QPen(ink::text, 1, Qt::DotLine));
        if (verdict != Verdict::Caster)
            painter.drawEllipse(scene.viewport.toScreen(agent.middle()), radius, radius);
    }
    const auto& hits = targets().hits;
    for (std::size_t rank = 0; rank < hits.size() && hits.size() <= 9; ++rank)
        tag(session_.agents()[hits[rank]], QString::number(rank + 1), 16);
    std::set<Verdict> told{Verdict::Hit, Verdict::Caster};
    for (const auto& [index, verdict] : targets().verdicts) {
        const bool isFew = targets().verdicts.size() <= 12 && verdict > Verdict::Caster;
        if (told.insert(verdict).second || isFew)
            tag(session_.agents()[index], PlayWords::of(verdict), roomForWords);
    }
}

void SkillTool::paint(QPainter& painter, const Scene& scene) const {
    const std::optional<Aiming>& shown = session_.frame().asked.aiming;
    if (!shown) return;
    const Aim aim = shown->among(session_.agents());
    const QPainterPath area = scene.transform().map(areaOutline(areaOf(shown->skill, aim)));
    painter.fillPath(area, ink::withAlpha(ink::alarm, 40));
    ink::strokeCased(painter, area, QPen(ink::alarm, 1.5));
    const QPointF from = scene.viewport.toScreen(aim.from);
    const double range = shown->skill.range * scene.viewport.scale;
    QPainterPath lines;
    lines.addEllipse(from, range, range);
    lines.addEllipse(from, 2, 2);
    ink::strokeCased(painter, lines, QPen(ink::text, 1, Qt::DashLine));
    if (shown->skill.area == Skill::Area::Single || shown->skill.area == Skill::Area::Chain) {
        QPainterPath bolt(from);
        for (const std::size_t index : targets().hits)
            bolt.lineTo(scene.viewport.toScreen(session_.agents()[index].at));
        ink::strokeCased(painter, bolt, QPen(ink::alarm, 1.5));
    }
    paintVerdicts(painter, scene);
}

Legend SkillTool::legend(const Level& /*level*/) const {
    return {{tr("hit"), ink::alarm, LegendEntry::Symbol::Frame},
            {tr("left out"), ink::text, LegendEntry::Symbol::Frame}};
}

} // namespace waysmith::editor
