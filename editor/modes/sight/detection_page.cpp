#include "modes/sight/detection_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/row_table.hpp"
#include "modes/sight/detection_words.hpp"
#include "overlays/figure_overlay.hpp"
#include "overlays/ink.hpp"

#include <waysmith/level/object_kinds.hpp>

#include <QComboBox>
#include <QFormLayout>

namespace waysmith::editor {
namespace {

void markBlocker(QPainter& painter, const Scene& scene, const Blocker& blocker) {
    QPainterPath outline;
    if (const LevelObject* object = scene.level.findObject(blocker.object)) {
        outline = FigureOverlay().shapeOf(*object, scene);
    } else if (blocker.kind == Blocker::Kind::ThinWall) {
        const QLineF edge = ink::edgeLine(scene, blocker.cell, blocker.beyond);
        outline.addPolygon(QPolygonF({edge.p1(), edge.p2()}));
    } else {
        ink::frameCell(painter, scene, blocker.cell, ink::alarm);
    }
    ink::strokeCased(painter, outline, QPen(ink::alarm, 3));
    ink::drawCross(painter, scene.seenAt(blocker.at), ink::text);
}

/// With its cell, if another object has the same name.
QString watcherText(const Level& level, const LevelObject& watcher) {
    if (!sharesName(level, watcher)) return labelText(watcher);
    return DetectionPage::tr("%1 from %2")
        .arg(labelText(watcher), cellText(level.grid.cellAt(watcher.at), level.grid));
}

} // namespace

DetectionPage::DetectionPage(SightSession& session)
    : SightPage(session, tr("Why")),
      targets_(narrowBox()),
      watchers_(new RowTable(tr("Watchers"), {tr("Watcher"), tr("Result")})),
      heading_(headingLabel({})),
      tests_(wrappedLabel(tr("Tests"))),
      marks_([this](QPainter& painter, const Scene& scene) { paint(painter, scene); },
             {{tr("line of sight"), ink::text, LegendEntry::Symbol::Line},
              {tr("blocks it"), ink::alarm, LegendEntry::Symbol::Frame}}) {
    targets_->setAccessibleName(tr("Target"));
    heading_->setAccessibleName(tr("Verdict"));
    heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    watchers_->setMinimumHeight(fontMetrics().height() * 5);
    watchers_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    // Room for the longest answer, so that nothing jumps while the player is dragged.
    tests_->setMinimumHeight(fontMetrics().lineSpacing() * 8);
    tests_->setAlignment(Qt::AlignTop);
    auto* asking = new QFormLayout;
    asking->addRow(tr("Who sees"), targets_);
    columnOf(this, {asking, heading_, tests_, {watchers_, 1}});

    connect(targets_, &QComboBox::activated, this,
            [this] { this->session().setTarget(ObjectId{targets_->currentData().toUInt()}); });
    connect(watchers_, &RowTable::rowChosen, this,
            [this](int row) { this->session().choose(answers_.at(row).watcher); });
    connect(&session, &SightSession::changed, this, &DetectionPage::ask);
    session.workspace().onEditOf(
        this, [this] { listTargets(); }, &Level::objects);
}

void DetectionPage::useChanged() {
    listTargets();
    ask();
}

void DetectionPage::listTargets() {
    if (!isInUse()) return;
    int index = 0;
    for (const LevelObject& object : session().level().objects) {
        if (object.as<Unit>() == nullptr) continue;
        if (index == targets_->count()) targets_->addItem({});
        if (const QString name = labelText(object); targets_->itemText(index) != name)
            targets_->setItemText(index, name);
        if (targets_->itemData(index) != static_cast<uint>(object.id))
            targets_->setItemData(index, static_cast<uint>(object.id));
        ++index;
    }
    targets_->model()->removeRows(index, targets_->count() - index);
    const LevelObject* target = session().target();
    targets_->setCurrentIndex(target != nullptr ? targets_->findData(static_cast<uint>(target->id))
                                                : -1);
}

void DetectionPage::ask() {
    answers_.clear();
    explained_.reset();
    if (!isInUse()) return;
    const Level& level = session().level();
    const LevelObject* target = session().target();
    for (const LevelObject& object :
         target != nullptr ? std::span(level.objects) : std::span<const LevelObject>()) {
        if (object.as<Unit>() != nullptr && &object != target)
            answers_.push_back({object.id, session().stage().check(object, *target)});
    }
    std::ranges::stable_sort(answers_, {}, [](const Answer& answer) {
        return std::pair(-static_cast<int>(answer.found.failed.value_or(Detection::Test{9})),
                         answer.found.distance);
    });
    watchers_->setAdvice(target == nullptr
                             ? tr("Press Shift+N and click the map to place a player.")
                             : tr("Press N and click the map to place a guard."));
    watchers_->setRows(static_cast<int>(answers_.size()), [this](int row) -> RowTable::Row {
        const LevelObject* watcher = row < std::ssize(answers_)
                                         ? session().level().findObject(answers_[row].watcher)
                                         : nullptr;
        if (watcher == nullptr || watcher->as<Unit>() == nullptr) return {};
        const Detection& found = answers_[row].found;
        return {{watcherText(session().level(), *watcher),
                 DetectionWords::verdict(found, *watcher->as<Unit>())},
                found.isSeen() ? RowTable::Tone::Alarm : RowTable::Tone::Usual};
    });
    if (answers_.empty()) {
        heading_->setText(tr("Place a guard (N) and a player (Shift+N)."));
        tests_->clear();
        return;
    }
    auto shown = std::ranges::find(
        answers_, session().chosen() != nullptr ? session().chosen()->id : ObjectId::None,
        &Answer::watcher);
    if (shown == answers_.end()) shown = answers_.begin();
    explained_ = *shown;
    const LevelObject& watcher = *level.findObject(shown->watcher);
    watchers_->markRow(static_cast<int>(shown - answers_.begin()));
    heading_->setText((shown->found.isSeen() ? tr("%1 sees %2") : tr("%1 does not see %2"))
                          .arg(watcherText(level, watcher), labelText(*target)));
    tests_->setText(DetectionWords(level, *watcher.as<Unit>(), *target->as<Unit>(), shown->found)
                        .tests()
                        .join('\n'));
}

void DetectionPage::paint(QPainter& painter, const Scene& scene) const {
    const LevelObject* target = session().target();
    const LevelObject* watcher = explained_ ? scene.level.findObject(explained_->watcher) : nullptr;
    if (target == nullptr || watcher == nullptr) return;
    const Detection& found = explained_->found;
    const Point watcherAt = session().stage().poseOf(*watcher).at;
    const auto toScreen =
        [&, floor = scene.viewport.floor.value_or(scene.level.grid.floorAt(watcherAt))](Point at) {
            return scene.viewport.toScreen(scene.level.grid.pointOnFloor(at, floor));
        };
    const QPointF eye = toScreen(watcherAt);
    const QPointF body = toScreen(session().stage().poseOf(*target).at);
    const bool isTraced = found.failed.value_or(Detection::Test::Score) >= Detection::Test::Line;
    const auto& blocker = found.line.blocker;
    QPointF end = isTraced ? body : eye;
    if (blocker) end = toScreen(blocker->at);
    const auto draw = [&](QPointF from, QPointF to, Qt::PenStyle style) {
        QPainterPath line(from);
        line.lineTo(to);
        if (style == Qt::SolidLine) {
            ink::strokeCased(painter, line, QPen(ink::text, 1.5));
        } else {
            painter.strokePath(line, QPen(ink::text, 0, style));
        }
    };
    draw(eye, end, Qt::SolidLine);
    draw(end, body, Qt::DashLine);
    if (blocker) markBlocker(painter, scene, *blocker);
}

} // namespace waysmith::editor
