#include "modes/play/play_footer.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/plot_colours.hpp"
#include "modes/play/play_words.hpp"

#include <waysmith/level/object_kinds.hpp>

namespace waysmith::editor {

PlayFooter::PlayFooter(PlaySession& session)
    : session_(session),
      transport_(new Transport(*this, tr("Tick"))),
      words_(new PlainLabel),
      timeline_(new Timeline),
      tickTimes_(makeAction(
          this, {tr("Plot Tick Times"), {}, {}, tr("What each tick and its searches cost")})) {
    tickTimes_->setCheckable(true);
    connect(tickTimes_, &QAction::toggled, this, &PlayFooter::showRun);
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
    session_.playTo(session_.tick() +
                    static_cast<int>(std::min(static_cast<double>(steps), fitting)));
    return Progress::Moved;
}

bool PlayFooter::isFinished() const {
    return session_.tick() >= PlaySession::lastTick;
}

bool PlayFooter::isAtRest() const {
    const PlayFrame& frame = session_.frame();
    const bool isOpen =
        !frame.records.empty() && frame.records.back().watchers > 0 && frame.outcome() == nullptr;
    const auto isBusy = [isOpen](const Agent& agent) {
        if (agent.duty == Agent::Duty::Noticing) return isOpen;
        return agent.isOnItsWay() &&
               (agent.duty == Agent::Duty::None || (isOpen && agent.duty == Agent::Duty::Chasing));
    };
    return session_.isCurrent() && session_.tick() >= std::ssize(frame.records) &&
           std::ranges::none_of(session_.agents(), isBusy);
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
    const Level& level = session_.workspace().level();
    if (!session_.hasBegun() && std::ranges::count(level.objects, ObjectKind::Player, kindOf) > 0)
        return tr("Agents: %1. Right-click to send the player, or walk with W A S D.")
            .arg(countText(session_.agents().size()));
    if (!session_.hasBegun())
        return tr("Agents: %1. Press Play, or select some and right-click to send them.")
            .arg(countText(session_.agents().size()));
    const QString story = PlayWords::story(session_.frame(), level);
    const QString census =
        (story.isEmpty() ? story : story + "  ") + PlayWords::census(session_.frame(), level);
    return session_.isOutdated()
               ? tr("Stop to take up the edited objects or tables. %1").arg(census)
               : census;
}

std::vector<Timeline::Series> PlayFooter::series() const {
    const int last = static_cast<int>(session_.frame().records.size());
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
    const auto atTick = [this](std::size_t TickRecord::*measure) {
        return [this, measure](int tick) {
            const std::vector<TickRecord>& records = session_.frame().records;
            return tick > 0 && tick <= std::ssize(records)
                       ? static_cast<double>(records[tick - 1].*measure)
                       : 0;
        };
    };
    if (!tickTimes_->isChecked()) {
        const auto& objects = session_.workspace().level().objects;
        const auto has = [&](ObjectKind kind) {
            return std::ranges::count(objects, kind, kindOf) > 0;
        };
        std::vector<Timeline::Series> all;
        if (has(ObjectKind::Player) && has(ObjectKind::Npc))
            all.push_back(
                {tr("guards who see a player"), plot::second, last, atTick(&TickRecord::watchers)});
        if (all.empty() || has(ObjectKind::Spawn))
            all.push_back({tr("on their way"), plot::first, last, atTick(&TickRecord::walkers), 1,
                           Qt::DashLine});
        return all;
    }
    return {
        {tr("slowest tick, ms"), plot::first, last, lastSecond(&TickRecord::milliseconds, false)},
        {tr("queue"), plot::second, last, lastSecond(&TickRecord::waiting, false), 1, Qt::DashLine},
        {tr("cache hits/s"), plot::third, last, lastSecond(&TickRecord::cacheHits, true), 2}};
}

std::vector<Timeline::Flag> PlayFooter::flags() const {
    constexpr std::size_t mostFlags = 100;
    const std::array colours{plot::second, plot::first, plot::first, plot::mark, plot::third};
    const auto rankOf = [](const Incident& own) { return std::pair(!own.isOutcome(), own.kind); };
    std::vector<Incident> incidents = session_.frame().incidents;
    std::ranges::stable_sort(incidents, {}, rankOf);
    incidents.resize(std::min(incidents.size(), mostFlags));
    std::vector<Timeline::Flag> all;
    all.reserve(incidents.size());
    for (const Incident& incident : incidents)
        all.push_back({incident.tick, PlayWords::flagOf(incident, session_.workspace().level()),
                       colours.at(static_cast<std::size_t>(incident.kind))});
    return all;
}

void PlayFooter::showRun() {
    const PlayFrame& frame = session_.frame();
    timeline_->setSeries(series());
    timeline_->setFlags(flags());
    std::vector<int> jams(frame.stuckMarks.size());
    std::ranges::transform(frame.stuckMarks, jams.begin(), &StuckMark::tick);
    timeline_->setMarks(std::move(jams), plot::mark);
    timeline_->setValue(frame.tick);
    timeline_->setPositionText(
        tr("%1, tick %2").arg(PlayWords::timeOf(frame.tick), countText(frame.tick)));
    words_->setText(words());
}

} // namespace waysmith::editor
