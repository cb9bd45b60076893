#include "modes/sight/shadow_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plot_colours.hpp"

#include <QCheckBox>

namespace waysmith::editor {

ShadowPage::ShadowPage(SightSession& session)
    : SightPage(session, tr("FOV")),
      heading_(headingLabel({})),
      inCone_(new QCheckBox(tr("Only within its cone"))),
      result_(wrappedLabel(tr("Field of view"))) {
    inCone_->setAccessibleName(inCone_->text());
    heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    columnOf(
        this,
        {heading_,
         inCone_,
         result_,
         hintLabel(tr(
             "Restart, then Step (F10) goes a sector at a time and F11 a beam and a row at a "
             "time.\n\n"
             "A beam lists the open cells whose centres it holds and the walls that it touches. "
             "Each "
             "wall's corners split it. The last step applies the cone, heights, cover and props.")),
         {}});
    connect(inCone_, &QCheckBox::clicked, this, &ShadowPage::cast);
    connect(&session, &SightSession::changed, this, &ShadowPage::cast);
}

void ShadowPage::cast() {
    record_.reset();
    if (!isInUse()) return;
    const Level& level = session().level();
    const auto first = std::ranges::find_if(
        level.objects, [](const LevelObject& object) { return object.as<Unit>() != nullptr; });
    const LevelObject* viewer = session().chosenUnit();
    if (viewer == nullptr && first != level.objects.end()) viewer = &*first;
    heading_->setText(viewer != nullptr ? tr("The cells that %1 sees").arg(labelText(*viewer))
                                        : tr("Press N and click the map to place a guard."));
    result_->clear();
    if (viewer != nullptr) {
        const SightMap& map = session().stage().map();
        const Unit& unit = *viewer->as<Unit>();
        const Pose pose = session().stage().poseOf(*viewer);
        Cone cone = zonesOf(unit.vision, pose.facing, map.conditions())[1];
        if (!inCone_->isChecked()) cone.angle = 360;
        const ViewQuery query{level.grid.cellAt(pose.at), cone, eyeOf(unit, pose.at).height,
                              usualEyeHeight, unit.vision.obstacles};
        record_ = std::make_shared<const CastRecord>(CastRecord::of(map, query));
        result_->setText(tr("%1 cells from %2, at a range of %3.")
                             .arg(countText(record_->seen.size()), cellText(query.from, level.grid),
                                  costText(cone.range)));
    }
    showStep();
}

void ShadowPage::showStep() {
    overlay_.show(record_, position(), session().level().grid);
    emit redrawn();
}

int ShadowPage::last() const {
    return record_ ? static_cast<int>(record_->steps.size()) + 1 : 0;
}

void ShadowPage::goTo(int position) {
    position_ = position >= last() ? std::numeric_limits<int>::max() : std::max(position, 0);
    showStep();
}

std::vector<int> ShadowPage::stops() const {
    std::vector<int> ends;
    for (int done = 1; done < last(); ++done) {
        if (done + 1 == last() || record_->steps[done].sector != record_->steps[done - 1].sector)
            ends.push_back(done);
    }
    return ends;
}

int ShadowPage::stepFrom(int position, int way) const {
    const std::vector<int> ends = stops();
    if (way > 0) {
        const auto next = std::ranges::upper_bound(ends, position);
        return next != ends.end() ? *next : last();
    }
    const auto next = std::ranges::lower_bound(ends, position);
    return next != ends.begin() ? *std::prev(next) : 0;
}

Timeline::Series ShadowPage::series() const {
    const auto depth = [record = record_](int done) {
        return record && done > 0 && done <= std::ssize(record->steps)
                   ? record->steps[done - 1].depth
                   : 0;
    };
    return {tr("row"), plot::first, last(), depth};
}

QString ShadowPage::words() const {
    if (!record_) return {};
    if (position() == 0) return tr("The eye's own cell is always seen.");
    if (position() == last())
        return tr("Done: %1 cells are seen.").arg(countText(record_->seen.size()));
    const CastStep& step = record_->steps[position() - 1];
    return tr("Sector %1 of %2, row %3. Cells listed: %4; centres missed: %5; new edges of shadow: "
              "%6.")
        .arg(step.sector + 1)
        .arg(record_->sectors.size())
        .arg(step.depth)
        .arg(step.listed.size())
        .arg(step.missed.size())
        .arg(step.corners.size());
}

} // namespace waysmith::editor
