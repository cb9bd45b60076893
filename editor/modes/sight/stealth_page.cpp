#include "modes/sight/stealth_page.hpp"

#include "canvas/shape_outline.hpp"
#include "inspect/row_table.hpp"
#include "overlays/ink.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/areas.hpp>
#include <waysmith/level/object_kinds.hpp>

#include <QVBoxLayout>

namespace waysmith::editor {
namespace {

/// The cells of the goal areas, or else G. `name` gets what to call them.
std::vector<Cell> goalCells(const Level& level, const std::optional<Ends>& ends, QString& name) {
    std::vector<Cell> cells;
    QStringList names;
    for (const LevelObject& object : level.objects) {
        if (object.as<Area>() == nullptr || !object.as<Area>()->isGoal) continue;
        std::ranges::copy(cellsOfArea(object, level.grid), std::back_inserter(cells));
        if (names.size() < 3 && !names.contains(labelText(object))) names << labelText(object);
    }
    name = names.isEmpty() ? StealthPage::tr("G") : names.join(StealthPage::tr(" or "));
    if (names.isEmpty() && ends) cells = {ends->goal};
    return cells;
}

QString shutDoorWords(const LevelObject& object, const Level& level) {
    const Door& door = *object.as<Door>();
    if (door.key.empty())
        return StealthPage::tr("%1 is shut, and has no cost to open.").arg(labelText(object));
    const bool isOnMap = std::ranges::any_of(
        level.objects, [&](const LevelObject& key) { return unlocks(key, object); });
    return (isOnMap ? StealthPage::tr("%1 is locked, and its key, %2, is out of reach.")
                    : StealthPage::tr(
                          "%1 is locked, and its key, %2, lies nowhere. Shift+G places it."))
        .arg(labelText(object), QString::fromStdString(door.key));
}

} // namespace

StealthPage::StealthPage(SightSession& session, Camera& camera)
    : SightPage(session, tr("Stealth")),
      route_(wrappedLabel(tr("Least-seen path"))),
      windowHint_(hintLabel(tr("These times are for the least-seen path. Click one, and press F5 "
                               "to watch the crossing."))),
      windows_(new RowTable(tr("Safe moments"), {tr("Safe to set off from"), tr("until")})),
      blindSpots_(new RowTable(tr("Blind spots"), {tr("Blind spot near"), tr("Cells")})),
      marks_([this](QPainter& painter, const Scene& scene) { paint(painter, scene); },
             {{tr("least-seen path"), ink::start, LegendEntry::Symbol::Line},
              {tr("shortest"), ink::text, LegendEntry::Symbol::Line}}) {
    windows_->stretchOnly(0, secondsText(8888));
    blindSpots_->stretchOnly(0, secondsText(8888));
    auto* column = new QVBoxLayout(this);
    column->addWidget(route_);
    column->addWidget(windowHint_);
    for (RowTable* table : {windows_, blindSpots_}) {
        table->setMinimumHeight(fontMetrics().height() * 5);
        table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        column->addWidget(table, 1);
    }
    connect(windows_, &RowTable::rowChosen, this, [this](int row) {
        const auto [first, last] = report_.windows.at(row);
        departure_ = timeOfFrame((first + last) / 2);
        this->session().setOvertime(*departure_ +
                                    report_.way.leastSeen.costs.back() / report_.speed);
        this->session().setTime(*departure_);
        emit redrawn();
    });
    connect(blindSpots_, &RowTable::rowChosen, this, [this](int row) {
        blindSpot_ = row;
        emit redrawn();
    });
    connect(blindSpots_, &RowTable::rowActivated, this, [this, &camera](int row) {
        camera.centreOn(this->session().level().grid.centre(report_.blindSpots.at(row).at));
    });
    connect(&session, &SightSession::scheduled, this, &StealthPage::analyse);
    connect(&session.workspace(), &Workspace::routeChanged, this, &StealthPage::analyse);
    connect(&session.workspace(), &Workspace::closing, this, [this] {
        job_.cancel();
        asked_ = {};
        report_ = {};
        showReport();
    });
    showReport();
}

void StealthPage::analyse() {
    const Route& route = session().workspace().route();
    const Question question{session().schedule(), route.profile(), route.ends()};
    if (!isInUse() && job_.isRunning()) {
        job_.cancel();
        asked_ = {};
    }
    if (!isInUse() || !question.schedule || std::exchange(asked_, question) == question) return;
    job_.start([this, question](const KeepGoing& keepGoing) { return answer(question, keepGoing); },
               [this](Report report) {
                   report_ = std::move(report);
                   showReport();
               });
    QTimer::singleShot(std::chrono::milliseconds(200), this, [this] {
        if (job_.isRunning()) route_->setText(tr("Watching the whole cycle…"));
    });
}

StealthPage::Report StealthPage::answer(const Question& question, const KeepGoing& keepGoing) {
    const PatrolSchedule& schedule = *question.schedule;
    if (std::ranges::count(schedule.level().objects, ObjectKind::Npc, kindOf) == 0) return {};
    const Unit intruder = intruderOf(schedule.level());
    if (std::exchange(watched_, nullptr) != question.schedule)
        watch_ = WatchMap::of(schedule, intruder, keepGoing);
    if (!keepGoing()) return {};
    watched_ = question.schedule;
    const Level& level = schedule.level();
    const auto player = std::ranges::find(level.objects, ObjectKind::Player, kindOf);
    const bool hasPlayer = player != level.objects.end();
    const Profile profile =
        hasPlayer ? *profileOrDefault(level, intruder.patrol.profile) : question.profile;
    const CostMap map = world_.costMap(level, profile.name);
    Report report{.tint = watchTint(watch_, map),
                  .blindSpots = blindSpots(watch_, map, keepGoing),
                  .frames = watch_.frames,
                  .speed = intruder.patrol.speed,
                  .start = hasPlayer ? labelText(*player) : tr("S")};
    const std::vector<Cell> goals = goalCells(level, question.ends, report.goal);
    if (goals.empty() || (!hasPlayer && !question.ends)) return report;
    const Cell start = hasPlayer ? level.grid.cellAt(player->at) : question.ends->start;
    report.way = Intrusion::plan(level, profile, start, goals, watch_, keepGoing);
    report.windows =
        safeWindows(safeDepartures(schedule, intruder, report.way.leastSeen, keepGoing));
    for (const ObjectId key : report.way.keys)
        report.keys << labelText(*level.findObject(key));
    for (const ObjectId door : report.way.shutDoors)
        report.causes << shutDoorWords(*level.findObject(door), level);
    if (!map.stepCost(start)) report.causes << tr("%1 stands on a blocked cell.").arg(report.start);
    return report;
}

QString StealthPage::routeWords() const {
    if (report_.tint.shades.bounds().empty())
        return tr("Press N and click the map to place a guard.");
    const Intrusion& way = report_.way;
    if (way.leastSeen.cells.empty() || way.shortest.cells.empty())
        return tr("There is no path from %1 to %2. %3")
            .arg(report_.start, report_.goal,
                 report_.causes.isEmpty()
                     ? tr("No door is to blame: look for a wall, or for missing stairs.")
                     : report_.causes.mid(0, 3).join(' '));
    const auto seconds = [this](double cost) { return secondsText(cost / report_.speed); };
    return tr("The least-seen path from %1 to %2 takes %3, and is watched for %4 on average. The "
              "shortest takes %5, and is watched for %6.")
        .arg(report_.start,
             report_.keys.isEmpty()
                 ? report_.goal
                 : tr("%1, by way of %2,").arg(report_.goal, report_.keys.join(", ")),
             seconds(way.leastSeen.costs.back()), seconds(way.leastSeen.exposure),
             seconds(way.shortest.costs.back()), seconds(way.shortest.exposure));
}

void StealthPage::showReport() {
    if (std::exchange(departure_, std::nullopt)) session().setOvertime(0);
    blindSpot_.reset();
    if (report_.tint.shades.bounds().empty()) {
        tint_.clear();
    } else {
        tint_.showWatch(report_.tint);
    }
    route_->setText(routeWords());
    windowHint_->setVisible(!report_.windows.empty());
    windows_->setAdvice(report_.way.leastSeen.cells.empty()
                            ? QString()
                            : tr("One who never stops is spotted at any time."));
    blindSpots_->setAdvice(report_.tint.shades.bounds().empty()
                               ? QString()
                               : tr("Every cell is watched at some time."));
    windows_->setRows(static_cast<int>(report_.windows.size()), [this](int row) {
        const auto [first, last] = report_.windows.at(row);
        if (last - first + 1 == report_.frames) return RowTable::Row{{tr("any time")}};
        return RowTable::Row{{secondsText(timeOfFrame(first)), secondsText(timeOfFrame(last))}};
    });
    blindSpots_->setRows(static_cast<int>(report_.blindSpots.size()), [this](int row) {
        const BlindSpot& spot = report_.blindSpots.at(row);
        return RowTable::Row{{cellText(spot.at, session().level().grid), countText(spot.cells)}};
    });
    for (RowTable* table : {windows_, blindSpots_})
        table->markRow(std::nullopt);
    emit redrawn();
}

void StealthPage::paint(QPainter& painter, const Scene& scene) const {
    QList<QLineF> shortest;
    const std::vector<Cell>& cells = report_.way.shortest.cells;
    for (std::size_t index = 1; index < cells.size(); ++index)
        ink::addLine(shortest, scene, scene.level.grid.centre(cells[index - 1]),
                     scene.level.grid.centre(cells[index]));
    painter.setPen(QPen(ink::text, 0));
    painter.drawLines(shortest);
    const StealthRoute& route = report_.way.leastSeen;
    ink::drawPath(painter, scene, route.cells, ink::start);
    for (const ObjectId id : report_.way.shutDoors) {
        const LevelObject* door = scene.level.findObject(id);
        if (door == nullptr || scene.isElsewhere(door->at)) continue;
        ink::frameCell(painter, scene, scene.level.grid.cellAt(door->at), ink::alarm);
        ink::drawTag(painter, scene,
                     scene.viewport.toScreen(door->at) + QPointF(0, scene.viewport.scale / 2 + 22),
                     tr("bars the way"));
    }
    if (blindSpot_) {
        constexpr std::size_t mostSpansShown = 50'000;
        const BlindSpot& spot = report_.blindSpots.at(*blindSpot_);
        if (spot.area.size() <= mostSpansShown)
            highlightShape(painter, scene, spot.area, ink::withAlpha(ink::selected, 70));
        ink::frameCell(painter, scene, spot.at, ink::selected);
    }
    if (!departure_) return;

    const double spent = std::max(session().stage().time() - *departure_, 0.0) * report_.speed;
    const auto next = std::ranges::upper_bound(route.costs, spent) - route.costs.begin();
    Point at = scene.level.grid.centre(route.cells[std::max<std::ptrdiff_t>(next - 1, 0)]);
    if (next > 0 && next < std::ssize(route.cells) &&
        scene.level.grid.floorOf(route.cells[next]) ==
            scene.level.grid.floorOf(route.cells[next - 1])) {
        at = at +
             (scene.level.grid.centre(route.cells[next]) - at) *
                 ((spent - route.costs[next - 1]) / (route.costs[next] - route.costs[next - 1]));
    }
    painter.setPen(QPen(scene.isElsewhere(at) ? ink::player : ink::casing, 2));
    painter.setBrush(scene.isElsewhere(at) ? QBrush() : ink::player);
    painter.drawEllipse(scene.seenAt(at), 7, 7);
}

} // namespace waysmith::editor
