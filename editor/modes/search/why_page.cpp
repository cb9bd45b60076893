#include "modes/search/why_page.hpp"

#include "inspect/plain_label.hpp"
#include "route/route_panel.hpp"

#include <waysmith/level/object_kinds.hpp>

#include <QVBoxLayout>

namespace waysmith::editor {
namespace {

CostShare shareOf(std::span<const CostShare> shares, std::optional<TerrainId> terrain) {
    const auto found = std::ranges::find(shares, terrain, &CostShare::terrain);
    return found != shares.end() ? *found : CostShare{terrain};
}

QString signedCost(double cost) {
    if (std::abs(cost) < 0.005) return QStringLiteral("0");
    return (cost > 0 ? "+" : "−") + costText(std::abs(cost));
}

} // namespace

WhyPage::WhyPage(SearchSession& session)
    : session_(session),
      firstQuestion_(headingLabel({})),
      firstAnswer_(wrappedLabel(tr("Why"))),
      secondQuestion_(headingLabel({})),
      secondAnswer_(wrappedLabel(tr("Why not"))),
      shares_(new RowTable(tr("Cost by terrain"), {})) {
    auto* column = new QVBoxLayout(this);
    column->setSpacing(4);
    column->addWidget(firstQuestion_);
    column->addWidget(firstAnswer_);
    column->addSpacing(4);
    column->addWidget(secondQuestion_);
    column->addWidget(secondAnswer_);
    column->addSpacing(4);
    column->addWidget(shares_, 100);
    column->addStretch(1);
    column->addWidget(hintLabel(tr("Step, or open Setup, to see the search again.")));

    const Workspace& workspace = session.workspace();
    connect(&workspace, &Workspace::opened, this, [this] { answers_ = {}; });
    connect(&workspace, &Workspace::routeOutdated, this, [this] {
        job_.cancel();
        isStale_ = true;
    });
    connect(&workspace, &Workspace::routeChanged, this, &WhyPage::askIfDue);
    connect(&session, &SearchSession::selectionChanged, this, &WhyPage::askIfDue);
}

void WhyPage::showEvent(QShowEvent* /*event*/) {
    if (isStale_) answers_ = {};
    askIfDue();
}

void WhyPage::askIfDue() {
    const Route& route = session_.workspace().route();
    if (!isVisible() || !route.isCurrent() || (!isStale_ && asked_ == session_.selected())) return;
    isStale_ = false;
    asked_ = session_.selected();
    if (firstQuestion_->text().isEmpty() || route.answer().searchTime.count() > 100)
        firstQuestion_->setText(tr("Working it out…"));
    const WhyQuestion question{session_.workspace().level(),
                               route.profile(),
                               *route.answer().map,
                               route.query(),
                               route.answer().path,
                               asked_,
                               route.algorithm().behind(route.answer().path).isExact};
    job_.start(
        [question](const KeepGoing& keepGoing) { return WhyAnswers::to(question, keepGoing); },
        [this](WhyAnswers answers) {
            answers_ = std::move(answers);
            showAnswers();
            emit answered();
        });
}

void WhyPage::showAnswers() {
    const bool found = answers_.path.found();
    firstQuestion_->setText(found ? tr("Why this way?") : tr("Why no path?"));
    firstAnswer_->setText(found ? whyThisWay() : whyNoPath());
    if (found) {
        secondQuestion_->setText(
            asked_ ? tr("Why not through %1?")
                         .arg(cellText(*asked_, session_.workspace().level().grid))
                   : tr("Why not through here?"));
        secondAnswer_->setText(whyNotThrough());
    } else {
        secondQuestion_->setText(answers_.obstacle ? tr("What would open one?") : QString());
        secondAnswer_->setText(answers_.obstacle ? whatToClear() : QString());
    }
    shares_->setVisible(found);
    showShares();
}

QString WhyPage::terrainName(std::optional<TerrainId> terrain) const {
    return terrain ? QString::fromStdString(session_.workspace()
                                                .level()
                                                .terrains.at(static_cast<std::size_t>(*terrain))
                                                .name)
                   : tr("links");
}

void WhyPage::showShares() {
    const double total = totalOf(answers_.shares);
    const bool compares = answers_.detour.found();
    std::vector<CostShare> listed = answers_.shares;
    for (const CostShare& share : answers_.detourShares) {
        if (shareOf(listed, share.terrain).steps == 0) listed.push_back({share.terrain});
    }
    std::vector<RowTable::Row> rows;
    const auto addRow = [&](const QString& name, std::size_t steps, double own, double other) {
        rows.push_back(
            {compares
                 ? QStringList{name, costText(own), costText(other), signedCost(other - own)}
                 : QStringList{name, countText(steps), costText(own),
                               tr("%1%").arg(costText(total > 0 ? 100 * own / total : 0, 0))}});
    };
    for (const CostShare& share : listed)
        addRow(terrainName(share.terrain), share.steps, share.cost,
               shareOf(answers_.detourShares, share.terrain).cost);
    addRow(tr("in all"), std::max<std::size_t>(answers_.path.cells.size(), 1) - 1, total,
           answers_.detour.cost);
    shares_->setHeadings(
        compares ? QStringList{tr("Terrain"), tr("This way"), tr("That way"), tr("Change")}
                 : QStringList{tr("Terrain"), tr("Moves"), tr("Cost"), tr("Share")});
    shares_->setRows(std::move(rows));
}

QString WhyPage::whyThisWay() const {
    if (answers_.shares.empty()) return tr("The start is the goal.");
    const double total = totalOf(answers_.shares);
    if (answers_.lineCost) {
        return tr("The live path leaves the grid, and costs %1 along its lines. These answers are "
                  "for the cheapest path on the grid, at %2.")
            .arg(costText(*answers_.lineCost), costText(total));
    }
    if (!answers_.cheapest.found()) {
        return tr("No path is cheaper than its %1. The largest part, %2, is for %3.")
            .arg(costText(total), costText(answers_.shares.front().cost),
                 terrainName(answers_.shares.front().terrain));
    }
    const Route& route = session_.workspace().route();
    const QString cause = route.algorithm().builtIn == Algorithm::AStar
                              ? tr("its heuristic overestimates")
                              : tr("%1 is not an exact search").arg(route.algorithm().info.name);
    return tr("It is not the cheapest path, because %1. Its cells cost %2, and the cheapest cost "
              "%3.")
        .arg(cause, costText(total), costText(answers_.cheapest.cost));
}

QString WhyPage::whyNotThrough() const {
    if (!answers_.through) return tr("Click a cell to see the best path through it.");
    const Cell cell = *answers_.through;
    if (std::ranges::count(answers_.path.cells, cell) > 0 && !answers_.cheapest.found())
        return tr("The path does go through it.");
    const Level& level = session_.workspace().level();
    switch (answers_.detour.outcome) {
    case Outcome::Found: break;
    case Outcome::GoalOutside: return tr("It is outside the map.");
    case Outcome::GoalTooNarrow: return tr("It is too narrow for this profile.");
    case Outcome::GoalBlocked:
        return tr("It is %1, which this profile cannot enter.")
            .arg(terrainName(level.cells.at(cell)));
    default: return tr("No path from the start to the goal can pass it.");
    }
    const double difference = answers_.detour.cost - totalOf(answers_.shares);
    if (std::abs(difference) < 1e-6) return tr("That way costs the same, so the tie-break chose.");
    if (difference < 0)
        return tr("That way costs %1, which is %2 less. The search missed it.")
            .arg(costText(answers_.detour.cost), costText(-difference));
    const auto extraFor = [&](const CostShare& share) {
        return share.cost - shareOf(answers_.shares, share.terrain).cost;
    };
    const CostShare worst = std::ranges::max(answers_.detourShares, {}, extraFor);
    return tr("That way costs %1, which is %2 more. The biggest rise is for %3: %4.")
        .arg(costText(answers_.detour.cost), costText(difference), terrainName(worst.terrain),
             signedCost(extraFor(worst)));
}

QString WhyPage::whyNoPath() const {
    if (answers_.cheapest.found())
        return tr("%1 There is a path, at a cost of %2.")
            .arg(explain(answers_.path), costText(answers_.cheapest.cost));
    if (!answers_.obstacle) return explain(answers_.path);
    const Route& route = session_.workspace().route();
    const QString profile = QString::fromStdString(route.profile().name);
    QStringList locks;
    for (const LevelObject& door : answers_.lockedDoors)
        locks << tr("%1 needs the key \"%2\"")
                     .arg(QString::fromStdString(labelOf(door)),
                          QString::fromStdString(door.as<Door>()->key));
    if (!locks.isEmpty())
        return tr("Locked: %1, which %2 does not hold.").arg(locks.join(tr(", and ")), profile);
    switch (*answers_.obstacle) {
    case Hindrance::TooBig:
        return tr("Too big: there is no room for %1, which covers %2 × %2 cells.")
            .arg(profile, QString::number(route.profile().size));
    case Hindrance::TooSteep:
        return tr("Too steep: every way rises or falls more in one step than %1 can.").arg(profile);
    case Hindrance::BlockedEnd:
        return route.answer().map->stepCost(route.query().start)
                   ? tr("Blocked end: the goal is on a solid cell.")
                   : tr("Blocked end: a unit cannot stand at the start.");
    case Hindrance::TooNarrow:
        return tr("Too narrow: there is no room for %1, whose radius is %2.")
            .arg(profile, costText(route.profile().radius));
    case Hindrance::Barred:
        return tr("Barred to this profile: the way needs a terrain or a link that %1 may not use.")
            .arg(profile);
    case Hindrance::OneWay:
        return tr("One way: ledges or links join the two ends, but only in the other direction.");
    default: return tr("Sealed off: nothing joins the start's region to the goal's.");
    }
}

QString WhyPage::whatToClear() const {
    const Breach& breach = answers_.breach;
    if (answers_.obstacle == Hindrance::TooSteep && breach.cells.empty() && breach.barriers.empty())
        return tr("Paint a ramp with the height brush, or add a link. Paint mode marks the edges "
                  "that are too steep.");
    if (breach.route.empty()) return tr("Nothing on the map: its own outline is in the way.");
    constexpr std::size_t mostNamed = 8;
    QStringList places;
    for (const Cell cell : std::span(breach.cells).first(std::min(breach.cells.size(), mostNamed)))
        places << cellText(cell, session_.workspace().level().grid);
    if (breach.cells.size() > mostNamed) places << QStringLiteral("…");
    QStringList parts;
    if (!places.isEmpty())
        parts << tr("Cells to clear: %1 (%2).")
                     .arg(countText(breach.cells.size()), places.join("  "));
    if (!breach.barriers.empty())
        parts << tr("Thin walls or ledges to remove: %1.").arg(countText(breach.barriers.size()));
    return (parts << tr("Look for the red crosses.")).join(' ');
}

} // namespace waysmith::editor
