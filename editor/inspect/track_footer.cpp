#include "inspect/track_footer.hpp"

#include "inspect/plot_colours.hpp"

namespace waysmith::editor {

TrackFooter::TrackFooter(Track& track, const Names& names)
    : track_(&track),
      transport_(new Transport(*this, names.detail)),
      words_(new PlainLabel),
      timeline_(new Timeline) {
    words_->setAccessibleName(names.words);
    timeline_->setAccessibleName(names.timeline);
    setLayout(footerLayout(*transport_, *words_, *timeline_));
    connect(timeline_, &Timeline::scrubbed, this, [this](int position) {
        transport_->pause();
        track_->goTo(position);
    });
}

void TrackFooter::setTrack(Track& track) {
    if (std::exchange(track_, &track) != &track) transport_->pause();
    transport_->showSpeed();
    showTrack();
}

void TrackFooter::showTrack() {
    timeline_->setSeries({track_->series()});
    timeline_->setMarks(track_->stops(), plot::mark);
    showPosition();
}

void TrackFooter::showPosition() {
    if (isHidden()) return;
    timeline_->setValue(track_->position());
    timeline_->setPositionText(track_->positionText());
    words_->setText(track_->words());
}

void TrackFooter::move(Way way, Stride stride) {
    const int sign = way == Way::Forward ? 1 : -1;
    const int from = track_->position();
    track_->goTo(stride == Stride::Step ? track_->stepFrom(from, sign) : from + sign);
}

Steppable::Progress TrackFooter::advance(std::size_t steps) {
    track_->goTo(track_->position() + static_cast<int>(steps));
    return Progress::Moved;
}

QString TrackFooter::speedText(double stepsPerSecond) const {
    const std::optional<double> rate = track_->positionsPerSecond();
    return rate ? tr("%1× real time").arg(costText(stepsPerSecond / *rate))
                : Steppable::speedText(stepsPerSecond);
}

} // namespace waysmith::editor
