#include "modes/play/agent_overlay.hpp"

#include "canvas/shape_outline.hpp"
#include "modes/play/play_words.hpp"
#include "overlays/ink.hpp"

#include <waysmith/geometry/vectors.hpp>

namespace waysmith::editor {
namespace {

constexpr std::array<QRgb, 5> teamColours{0x0b6e75, 0xb0237c, 0x5b3fb5, 0x7a5c00, 0x2f6b1a};

constexpr std::size_t mostTags = 40;

void drawVelocity(QPainter& painter, const Scene& scene, Point at, Point velocity,
                  const QColor& colour) {
    if (lengthOf(velocity) < 0.05) return;
    QList<QLineF> lines;
    ink::addArrow(lines,
                  {scene.viewport.toScreen(at), scene.viewport.toScreen(at + velocity * 0.6)}, 7);
    for (const QPen& pen : {QPen(ink::casing, 4), QPen(colour, 2)}) {
        painter.setPen(pen);
        painter.drawLines(lines);
    }
}

void drawDestination(QPainter& painter, const Scene& scene, Cell cell) {
    if (!scene.showsCell(cell)) return;
    const double arm = std::clamp(scene.viewport.scale * 0.4, 6.0, 12.0);
    painter.setPen(QPen(ink::casing, 1.5));
    painter.setBrush(ink::goal);
    const QPolygonF diamond{QPointF(-arm, 0), QPointF(0, -arm), QPointF(arm, 0), QPointF(0, arm)};
    painter.drawPolygon(diamond.translated(scene.centreOf(cell)));
    painter.setBrush(Qt::NoBrush);
}

/// At the top of the view.
void drawBanner(QPainter& painter, const Scene& scene, const QString& title, QStringList lines,
                const QColor& colour) {
    const QFont usual = painter.font();
    QFont large = usual;
    large.setBold(true);
    large.setPointSizeF(usual.pointSizeF() * 1.5);
    const QRectF view = scene.viewport.screen();
    for (QString& line : lines)
        line = painter.fontMetrics().elidedText(line, Qt::ElideRight,
                                                static_cast<int>(view.width()) - 48);
    const QString words = lines.join('\n');
    const QSize size = painter.fontMetrics().size(0, words);
    QRectF plate(0, 8, std::max(size.width(), QFontMetrics(large).horizontalAdvance(title)) + 28,
                 QFontMetrics(large).height() + size.height() + 12);
    plate.moveLeft(view.center().x() - plate.width() / 2);
    painter.setPen(QPen(ink::casing, 1.5));
    painter.setBrush(colour);
    painter.drawRoundedRect(plate, 6, 6);
    painter.drawText(plate.adjusted(0, 0, 0, -6), Qt::AlignHCenter | Qt::AlignBottom, words);
    painter.setFont(large);
    painter.drawText(plate.adjusted(0, 5, 0, 0), Qt::AlignHCenter | Qt::AlignTop, title);
    painter.setFont(usual);
}

/// Four fills are faster than Qt's strokes.
void frameQuickly(QPainter& painter, const QRect& box) {
    for (const int y : {box.top(), box.bottom()})
        painter.fillRect(box.left(), y, box.width(), 1, ink::selected);
    for (const int x : {box.left(), box.right()})
        painter.fillRect(x, box.top(), 1, box.height(), ink::selected);
}

} // namespace

double screenRadiusOf(const Agent& agent, const Scene& scene) {
    const double own = std::max(agent.bodyRadius() * scene.viewport.scale, 1.5);
    return agent.object != ObjectId::None ? std::clamp(scene.viewport.scale * 0.5, 8.0, 16.0) : own;
}

std::vector<std::string> AgentOverlay::crowdTeams() const {
    std::vector<std::string> teams;
    for (const LevelObject& object : session_.workspace().level().objects) {
        const auto* spawn = object.as<Spawn>();
        if (spawn != nullptr && std::ranges::count(teams, spawn->team) == 0)
            teams.push_back(spawn->team);
    }
    return teams;
}

void AgentOverlay::paintLaterCells(QPainter& painter, const Scene& scene) const {
    const Layer<TerrainId>& then = session_.frame().cells;
    if (!session_.hasBegun() || then.bounds() != scene.level.cells.bounds()) return;
    std::vector<CellRect> areas;
    for (const std::size_t chunk : then.chunksUnlike(scene.level.cells))
        areas.push_back(
            then.chunkBounds(chunk).clippedTo(scene.viewport.cellsInView(scene.level.grid)));
    std::erase_if(areas, [](CellRect area) { return area.empty(); });
    const QColor shading = ink::withAlpha(ink::casing, 190);
    const auto tag = [&](Cell cell) {
        ink::drawTag(painter, scene,
                     scene.centreOf(cell) - QPointF(0, scene.viewport.scale / 2 + 2),
                     tr("painted later"));
    };
    constexpr std::size_t mostAreasCompared = 48;
    if (areas.size() > mostAreasCompared) {
        for (const CellRect area : areas)
            shadeBlock(painter, scene, area, shading);
        tag({areas[0].left, areas[0].top});
        return;
    }
    std::vector<Span> spans;
    for (const CellRect area : areas) {
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                if (then.at({x, y}) == scene.level.cells.at({x, y})) continue;
                if (spans.empty() || spans.back().y != y || spans.back().right != x)
                    spans.push_back({y, x, x});
                ++spans.back().right;
            }
        }
    }
    if (spans.empty()) return;
    highlightShape(painter, scene, tidied(scene.level.grid, spans), shading);
    tag({spans[0].left, spans[0].y});
}

void AgentOverlay::paintCrowd(QPainter& painter, const Scene& scene) const {
    const std::vector<std::string> teams = crowdTeams();
    const QRectF view = scene.viewport.screen().adjusted(-40, -40, 40, 40);
    // Thousands of smooth circles are slow, and copies of one are not.
    std::map<std::pair<QRgb, double>, QImage> sprites;
    const auto spriteOf = [&](QRgb colour, double radius) -> const QImage& {
        QImage& sprite = sprites[{colour, radius}];
        if (!sprite.isNull()) return sprite;
        const double density = painter.device()->devicePixelRatioF();
        const int side = static_cast<int>(std::ceil((2 * radius + 2) * density));
        sprite = QImage(side, side, QImage::Format_ARGB32_Premultiplied);
        sprite.setDevicePixelRatio(density);
        sprite.fill(Qt::transparent);
        QPainter own(&sprite);
        own.setRenderHint(QPainter::Antialiasing);
        own.setPen(radius > 2.5 ? QPen(ink::casing, 0.8) : QPen(Qt::NoPen));
        own.setBrush(QColor(colour));
        own.drawEllipse(QPointF(radius + 1, radius + 1), radius, radius);
        return sprite;
    };
    for (const Agent& agent : session_.agents()) {
        const QPointF place = scene.seenAt(agent.middle());
        if (!view.contains(place)) continue;
        painter.setOpacity(scene.isElsewhere(agent.at) ? ink::elsewhere : 1);
        if (agent.state == Agent::State::Dead) {
            const double arm = std::max(agent.bodyRadius() * scene.viewport.scale * 0.8, 2.0);
            painter.setPen(QPen(ink::text, 1.2));
            painter.drawLine(place - QPointF(arm, arm), place + QPointF(arm, arm));
            painter.drawLine(place - QPointF(arm, -arm), place + QPointF(arm, -arm));
        }
        if (!agent.isAbout() || agent.object != ObjectId::None) continue;
        const auto team =
            static_cast<std::size_t>(std::ranges::find(teams, agent.team) - teams.begin());
        const double radius = screenRadiusOf(agent, scene);
        painter.drawImage(place - QPointF(radius + 1, radius + 1),
                          spriteOf(teamColours.at(team % teamColours.size()), radius));
    }
    painter.setOpacity(1);
}

void AgentOverlay::paintSelection(QPainter& painter, const Scene& scene) const {
    const auto& selection = session_.selection();
    painter.setBrush(Qt::NoBrush);
    const bool isMany = selection.size() > 500; // Thousands of smooth circles are slow.
    painter.setPen(QPen(ink::selected, 2));
    painter.setRenderHint(QPainter::Antialiasing, !isMany);
    std::set<std::pair<int, int>> goals;
    for (const AgentId id : selection) {
        const Agent& agent = session_.agent(id);
        if (agent.state == Agent::State::Left) continue;
        const double radius = screenRadiusOf(agent, scene) + 1.5;
        const QPointF place = scene.seenAt(agent.middle());
        if (isMany) {
            frameQuickly(painter,
                         QRectF(place, place).adjusted(-radius, -radius, radius, radius).toRect());
        } else {
            painter.drawEllipse(place, radius, radius);
        }
        if (agent.goal && goals.size() < mostTags) goals.emplace(agent.goal->x, agent.goal->y);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [x, y] : goals)
        drawDestination(painter, scene, {x, y});
    if (selection.size() != 1 || !session_.agent(selection[0]).isAbout()) return;
    const Agent& agent = session_.agent(selection[0]);
    if (session_.frame().asked.agent == selection[0])
        ink::drawPath(painter, scene, session_.frame().way, ink::path);
    drawVelocity(painter, scene, agent.middle(), agent.wanted, ink::coarse);
    drawVelocity(painter, scene, agent.middle(), agent.velocity, ink::selected);
}

void AgentOverlay::paintSigns(QPainter& painter, const Scene& scene) const {
    const PlayFrame& frame = session_.frame();
    for (const StuckMark& mark : showsJams ? frame.stuckMarks : std::span<const StuckMark>())
        ink::drawCross(painter, scene.viewport.toScreen(mark.at), ink::alarm);
    std::size_t tags = 0;
    const auto tag = [&](Point at, const QString& words) {
        const QPointF place = scene.viewport.toScreen(at);
        if (scene.viewport.screen().contains(place) && ++tags <= mostTags)
            ink::drawTag(painter, scene, place - QPointF(0, 14), words);
    };
    for (const Agent& agent : session_.agents()) {
        if (agent.object == ObjectId::None) break;
        if (agent.isAbout() && agent.duty > Agent::Duty::Patrolling &&
            agent.duty != Agent::Duty::Exploring)
            tag(agent.middle(), PlayWords::doingOf(agent, frame, scene.level));
    }
    std::map<ObjectId, QStringList> found;
    const std::vector<Drop>& drops = frame.drops;
    for (auto drop = drops.rbegin();
         drop != drops.rend() && drop->tick > 0 && frame.tick - drop->tick < 4 * ticksPerSecond;
         ++drop)
        found[drop->source].prepend(QString::fromStdString(drop->entry));
    for (const auto& [source, entries] : found) {
        if (const LevelObject* chest = scene.level.findObject(source))
            tag(chest->at, entries.join(", "));
    }
}

void AgentOverlay::paintStory(QPainter& painter, const Scene& scene) const {
    const PlayFrame& frame = session_.frame();
    const auto tagBelow = [&](Point at, const QString& words) {
        const QPointF place = scene.viewport.toScreen(at);
        if (!scene.isElsewhere(at) && scene.viewport.screen().contains(place))
            ink::drawTag(painter, scene, place + QPointF(0, scene.viewport.scale / 2 + 22), words);
    };
    if (const auto goal = session_.goal()) {
        ink::frameCell(painter, scene, *goal, ink::goal);
        tagBelow(scene.level.grid.centre(*goal), tr("the goal (G)"));
    }
    for (const ObjectId id : frame.lockedOut) {
        const LevelObject* door = scene.level.findObject(id);
        if (door != nullptr && door->as<Door>() != nullptr)
            tagBelow(door->at,
                     tr("locked: needs %1").arg(QString::fromStdString(door->as<Door>()->key)));
    }
    if (const Incident* outcome = frame.outcome()) {
        const bool isCaught = outcome->kind == Incident::Kind::Caught;
        drawBanner(painter, scene,
                   isCaught ? tr("Caught")
                            : tr("Reached %1").arg(PlayWords::goalName(*outcome, scene.level)),
                   {PlayWords::story(frame, scene.level),
                    tr("To try again with new orders, press Stop (Ctrl+F5).")},
                   isCaught ? ink::alarm.darker(125) : ink::start);
    }
}

void AgentOverlay::paint(QPainter& painter, const Scene& scene) const {
    Scene staged{session_.staged(), scene.viewport, false, scene.hidden};
    staged.hidden.set(MapLayer::Markers, true); // They would be taken for the agents' goals.
    painter.save();
    fixtures_.paint(painter, staged);
    painter.restore();
    paintLaterCells(painter, scene);
    stage_.setLevel(staged.level);
    if (showsCones) {
        painter.save();
        cones_.paint(painter, staged);
        painter.restore();
    }
    paintCrowd(painter, scene);
    figures_.paint(painter, staged);
    if (const LevelObject* chosen = session_.chosen()) {
        if (const LevelObject* shown = staged.level.findObject(chosen->id))
            ink::strokeCased(painter, figures_.shapeOf(*shown, staged), QPen(ink::selected, 2));
    }

    paintSelection(painter, scene);
    paintSigns(painter, scene);
    paintStory(painter, scene);
}

const Tint* AgentOverlay::tint(const Scene& scene) const {
    const std::optional<Tint>& shading = session_.frame().shading;
    return shading && shading->shades.bounds() == scene.level.grid.bounds() ? &*shading : nullptr;
}

Legend AgentOverlay::legend(const Level& level) const {
    using Symbol = LegendEntry::Symbol;
    Legend legend;
    for (const std::string& team : crowdTeams())
        legend.push_back({QString::fromStdString(team),
                          teamColours.at(legend.size() % teamColours.size()), Symbol::Dot});
    std::ranges::copy(figures_.legendOf(level, session_.staged()), std::back_inserter(legend));
    if (showsCones) std::ranges::copy(cones_.legend(level), std::back_inserter(legend));
    const auto ofOneWalker = [this](const Scene& /*scene*/) {
        return session_.selection().size() == 1 &&
               session_.agent(session_.selection()[0]).wanted != Point{};
    };
    const auto isJammed = [this](const Scene& /*scene*/) {
        return showsJams && !session_.frame().stuckMarks.empty();
    };
    const auto isAnySent = [this](const Scene& /*scene*/) {
        return std::ranges::any_of(session_.selection(), [this](AgentId id) {
            return session_.agent(id).goal.has_value();
        });
    };
    legend.insert(legend.end(), {{tr("stuck"), ink::alarm, Symbol::Cross, isJammed},
                                 {tr("sent to"), ink::goal, Symbol::Diamond, isAnySent},
                                 {tr("wish"), ink::coarse, Symbol::Arrow, ofOneWalker},
                                 {tr("motion"), ink::selected, Symbol::Arrow, ofOneWalker}});
    std::ranges::copy_if(fixtures_.legend(level), std::back_inserter(legend),
                         [](const LegendEntry& entry) { return entry.colour != ink::marker; });
    const Shading shading = session_.frame().asked.shading;
    if (shading == Shading::Traffic)
        legend.push_back({tr("heavy traffic"), trafficColour(1).rgb()});
    if (shading == Shading::Fog) {
        TintOverlay key;
        key.showFog(fogTint(Fog({1, 1})));
        std::ranges::copy(key.legend(level), std::back_inserter(legend));
    }
    return legend;
}

} // namespace waysmith::editor
