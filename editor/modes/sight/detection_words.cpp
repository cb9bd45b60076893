#include "modes/sight/detection_words.hpp"

#include "inspect/plain_label.hpp"
#include "modes/sight/sight_session.hpp"

namespace waysmith::editor {
namespace {

/// Whether the watcher would see the target in full light.
bool isHiddenByDark(const Detection& found, const Unit& watcher) {
    const Detection::Factors& own = found.factors;
    return found.failed == Detection::Test::Score && own.light < 1 &&
           own.distance * own.zone * own.cover * own.posture * own.visibility >=
               watcher.vision.threshold;
}

} // namespace

QString DetectionWords::verdict(const Detection& found, const Unit& watcher) {
    if (isHiddenByDark(found, watcher)) return tr("too dark (%1)").arg(costText(found.score));
    if (found.isSeen()) return tr("sees it (%1)").arg(costText(found.score));
    switch (*found.failed) {
    case Detection::Test::Target: return tr("not its target");
    case Detection::Test::Range: return tr("too far");
    case Detection::Test::Angle: return tr("looks away");
    case Detection::Test::Line: return found.line.blocker ? tr("blocked") : tr("lost in cover");
    default: return tr("too faint (%1)").arg(costText(found.score));
    }
}

QStringList DetectionWords::tests() const {
    QString range = level_.grid.isHex() ? tr("%1 steps away, and it sees to %2")
                                        : tr("%1 cells away, and it sees to %2");
    if (level_.sight.conditions.daylight < 1 || found_.factors.light < 1)
        range += tr(" where it is lit");
    const std::array<std::pair<QString, QString>, 5> all{
        {{tr("Target"), targetTest()},
         {tr("Range"), range.arg(costText(found_.distance), costText(found_.range))},
         {tr("Angle"), angleTest()},
         {tr("Line of sight"), lineTest()},
         {tr("Score"), scoreTest()}}};
    const std::size_t failed =
        found_.failed ? static_cast<std::size_t>(*found_.failed) : all.size();
    QStringList lines;
    for (std::size_t test = 0; test < all.size(); ++test) {
        const auto& [name, words] = all[test];
        lines << (test > failed ? tr("–  %1: not tried").arg(name)
                                : tr("%1  %2: %3").arg(test < failed ? "✔" : "✘", name, words));
    }
    if (isHiddenByDark(found_, watcher_))
        lines << tr(
            "It is too dark there. Add a lamp, raise Daylight, or lower the watcher's Threshold.");
    return lines;
}

QString DetectionWords::targetTest() const {
    if (target_.team == watcher_.team) return tr("they are in the same team");
    return holdsLayer(watcher_.vision.targets, target_.layer)
               ? tr("in another team")
               : tr("it does not look for layer %1").arg(target_.layer);
}

QString DetectionWords::angleTest() const {
    const QString offAxis = costText(found_.offAxis, 1);
    if (found_.failed == Detection::Test::Angle)
        return tr("%1° to the side; at that distance its limit is %2° each way")
            .arg(offAxis, costText(found_.halfAngle, 1));
    switch (found_.zone) {
    case Detection::Zone::Near: return tr("%1° to the side, in the near zone").arg(offAxis);
    case Detection::Zone::Focus:
        return tr("%1° to the side, within the cone's %2° each way")
            .arg(offAxis, costText(watcher_.vision.angle / 2, 1));
    default:
        return tr("%1° to the side, within side vision's %2°")
            .arg(offAxis, costText(watcher_.vision.peripheralAngle / 2, 1));
    }
}

QString DetectionWords::nameOf(const Blocker& blocker) const {
    const Terrain* terrain = level_.terrainAt(blocker.cell);
    const LevelObject* object = level_.findObject(blocker.object);
    switch (blocker.kind) {
    case Blocker::Kind::Terrain:
        if (terrain == nullptr) return tr("the edge of the map");
        return tr("%1 at %2")
            .arg(QString::fromStdString(terrain->name).simplified(),
                 cellText(blocker.cell, level_.grid));
    case Blocker::Kind::Ground:
        return tr("high ground at %1").arg(cellText(blocker.cell, level_.grid));
    case Blocker::Kind::Floor:
        return tr("the floor at %1").arg(cellText(blocker.cell, level_.grid));
    case Blocker::Kind::ThinWall:
        return tr("the thin wall between %1 and %2")
            .arg(cellText(blocker.cell, level_.grid), cellText(blocker.beyond, level_.grid));
    default: return object != nullptr ? labelText(*object) : QString();
    }
}

QString DetectionWords::lineTest() const {
    const Sightline& line = found_.line;
    if (line.blocker) {
        QString blocked = tr("blocked by %1").arg(nameOf(*line.blocker));
        if (std::isinf(line.blocker->top)) return blocked;
        return tr("%1, whose top is at %2; the line passes at %3")
            .arg(blocked, costText(line.blocker->top), costText(line.blocker->lineHeight));
    }
    if (line.clarity == 1) return tr("clear");
    return tr("cover hides %1% of it").arg(costText(100 * (1 - line.clarity), 0));
}

QString DetectionWords::scoreTest() const {
    const Detection::Factors& factors = found_.factors;
    const std::array<std::pair<QString, double>, 6> named{
        {{tr("distance"), factors.distance},
         {tr("side vision"), factors.zone},
         {tr("light"), factors.light},
         {tr("cover"), factors.cover},
         {tr("crouching"), factors.posture},
         {tr("invisibility"), factors.visibility}}};
    QStringList parts;
    for (const auto& [name, factor] : named) {
        if (factor < 1) parts << name + QChar::Nbsp + costText(factor);
    }
    const QString total =
        tr("%1, and it needs %2").arg(costText(found_.score), costText(watcher_.vision.threshold));
    return parts.isEmpty() ? total : tr("%1 (%2)").arg(total, parts.join(tr(" × ")));
}

} // namespace waysmith::editor
