#include "modes/play/play_footer.hpp"

#include "inspect/plain_label.hpp"
#include "inspect/plot_colours.hpp"
#include "modes/play/play_words.hpp"

namespace waysmith::editor {

PlayFooter::PlayFooter(PlaySession& session)
    : session_(session),
      transport_(new Transport(*this, tr("Tick"))),
      words_(new PlainLabel),
      timeline_(new Timeline) {
    words_->setAccessibleName(tr("This moment of play"));
    timeline_->setAccessibleName(tr("Play timeline"));
    setLayout(footerLayout(*transport_, *words_, *timeline_));
    connect(timeline_, &Timeline::scrubbed, this, [this](int tick) {
        transport_->pause();
        session_.seek(tick);
    });
    connect(&session, &PlaySession::changed, this, &PlayFooter::showRun);
    connect(&session, &PlaySession::stopped, transport_, &Transport::pause);
    connect(&session, &PlaySession::stopped, this, &PlayFooter::showRun);
}

void PlayFooter::move(Way way, Stride stride) {
    const int ticks = stride == Stride::Step ? ticksPerSecond : 1;
    session_.seek(session_.tick() + (way == Way::Forward ? ticks : -ticks));
}

Steppable::Progress PlayFooter::advance(std::size_t steps) {
    const PlayFrame& frame = session_.frame();
    if (!session_.isCurrent()) return Progress::NotReady;
    if (!frame.problem.isEmpty()) return Progress::Stopped;
    // As many as fit a frame, going by the last tick.
    constexpr double frameMilliseconds = 12;
    const double cost =
        frame.records.empty() ? frameMilliseconds : frame.records.back().milliseconds;
    const double fitting =
        std::clamp(frameMilliseconds / std::max(cost, 0.01), 1.0, 1.0 * ticksPerSecond);
    session_.seek(session_.tick() +
                  static_cast<int>(std::min(static_cast<double>(steps), fitting)));
    return Progress::Moved;
}

bool PlayFooter::isFinished() const {
    return session_.tick() >= PlaySession::lastTick;
}

bool PlayFooter::isAtRest() const {
    const auto isUnderOrders = [](const Agent& agent) {
        return agent.duty == Agent::Duty::None && agent.isOnItsWay();
    };
    return session_.isCurrent() && session_.tick() >= std::ssize(session_.frame().records) &&
           std::ranges::none_of(session_.agents(), isUnderOrders);
}

Steppable::Pacing PlayFooter::pacing() const {
    return {ticksPerSecond, 20};
}

QString PlayFooter::speedText(double stepsPerSecond) const {
    return tr("%1× real time").arg(costText(stepsPerSecond / ticksPerSecond));
}

QString PlayFooter::words() const {
    if (!session_.frame().problem.isEmpty())
        return tr("This cannot be played: %1.").arg(session_.frame().problem);
    if (session_.agents().empty() && !session_.isCurrent()) return tr("Setting the level up…");
    if (session_.agents().empty())
        return tr("Nobody is here yet. Press N, then drag from where a crowd starts to its goal.");
    if (!session_.hasBegun())
        return tr("Agents: %1. Press Play, or select some and right-click to send them.")
            .arg(countText(session_.agents().size()));
    const QString census = PlayWords::census(session_.agents());
    return session_.isOutdated()
               ? tr("Stop to take up the edited objects or tables. %1").arg(census)
               : census;
}

void PlayFooter::showRun() {
    const PlayFrame& frame = session_.frame();
    const int last = static_cast<int>(frame.records.size());
    // Over the second before the tick, so that a single busy tick is not lost between samples.
    const auto lastSecond = [this](auto measure, bool sums) {
        return [this, measure, sums](int tick) {
            double value = 0;
            const std::vector<TickRecord>& records = session_.frame().records;
            if (tick > std::ssize(records)) return value;
            for (int index = std::max(tick - ticksPerSecond, 0); index < tick; ++index) {
                const auto own = static_cast<double>(records[index].*measure);
                value = sums ? value + own : std::max(value, own);
            }
            return value;
        };
    };
    timeline_->setSeries(
        {{tr("slowest tick, ms"), plot::first, last, lastSecond(&TickRecord::milliseconds, false)},
         {tr("queue"), plot::second, last, lastSecond(&TickRecord::waiting, false), 1,
          Qt::DashLine},
         {tr("cache hits/s"), plot::third, last, lastSecond(&TickRecord::cacheHits, true), 2}});
    std::vector<int> jams(frame.stuckMarks.size());
    std::ranges::transform(frame.stuckMarks, jams.begin(), &StuckMark::tick);
    timeline_->setMarks(std::move(jams), plot::mark);
    timeline_->setValue(frame.tick);
    timeline_->setPositionText(
        tr("%1, tick %2").arg(PlayWords::timeOf(frame.tick), countText(frame.tick)));
    words_->setText(words());
}

} // namespace waysmith::editor
