#include "modes/sight/sight_footer.hpp"

#include "inspect/plain_label.hpp"
#include "level/object_kinds.hpp"

#include <QVBoxLayout>

namespace waysmith::editor {
namespace {

class Clock final : public Track {
    Q_DECLARE_TR_FUNCTIONS(Clock)

public:
    explicit Clock(SightSession& session) : session_(session) {}

    [[nodiscard]] int position() const override { return session_.tick(); }
    [[nodiscard]] int last() const override { return session_.lastTick(); }
    void goTo(int position) override { session_.setTick(position); }
    [[nodiscard]] int stepFrom(int position, int way) const override {
        return (position + (way > 0 ? second : -1)) / second * second;
    }

    [[nodiscard]] Timeline::Series series() const override {
        const LevelObject* target = session_.target();
        const auto count = [history = session_.history()](int tick) {
            const std::vector<int>& counts = history->watchersOfTarget;
            return counts.empty() ? 0 : counts[tick * rehearsalRate / second % counts.size()];
        };
        return {target != nullptr ? tr("%1: NPCs watching").arg(labelText(*target).left(24))
                                  : tr("no player: NPCs watching"),
                QColor(0xe8508a), last(), count};
    }

    [[nodiscard]] std::vector<int> stops() const override {
        std::vector<int> ticks;
        for (const SightEvent& event : session_.level().events)
            ticks.push_back(static_cast<int>(event.time * second));
        return ticks;
    }

    [[nodiscard]] QString positionText() const override {
        return tr("%1 of %2")
            .arg(secondsText(session_.stage().time()), secondsText(1.0 * last() / second));
    }

    [[nodiscard]] QString words() const override {
        if (last() == 0) return tr("Nothing moves yet. Give a unit a patrol (Q), or add an event.");
        if (session_.level().objects.empty()) return {};
        const Conditions conditions = session_.stage().map().conditions();
        return tr("Daylight %1%, visibility %2%. %3").arg(costText(100 * conditions.daylight, 0), costText(100 * conditions.visibility, 0), cycleWords());
    }

    [[nodiscard]] QString cycleWords() const {
        const Rehearsal& rehearsal = *session_.stage().rehearsal();
        int longest = 0;
        for (const auto& [unit, plan] : rehearsal.plans()) {
            if (rehearsal.cycle() % std::max(plan.period(), 1) != 0)
                return tr("The patrols are out of step: this is only their first round.");
            longest = std::max(longest, plan.period());
        }
        if (rehearsal.plans().size() < 2 || rehearsal.cycle() <= 2 * longest) return {};
        return tr("The patrols differ in length, and take %1 s to line up again.").arg(rehearsal.cycle());
    }

private:
    static constexpr int second = SightSession::ticksPerSecond;

    SightSession& session_;
};

} // namespace

SightFooter::SightFooter(SightSession& session)
    : clock_(std::make_unique<Clock>(session)),
      track_(clock_.get()),
      transport_(new Transport(*this, tr("Fine Step"))),
      words_(new PlainLabel),
      timeline_(new Timeline) {
    words_->setAccessibleName(tr("This moment"));
    timeline_->setAccessibleName(tr("Time slider"));
    setLayout(footerLayout(*transport_, *words_, *timeline_));
    connect(timeline_, &Timeline::scrubbed, this, [this](int position) {
        transport_->pause();
        track_->goTo(position);
    });
    connect(&session.workspace(), &Workspace::opened, transport_, &Transport::pause);
    connect(&session, &SightSession::changed, this, &SightFooter::showPosition);
    connect(&session, &SightSession::rehearsed, this, &SightFooter::showTrack);
    connect(&session, &SightSession::logged, this, &SightFooter::showTrack);
}

void SightFooter::setTrack(Track* track) {
    track = track != nullptr ? track : clock_.get();
    if (std::exchange(track_, track) != track) transport_->pause();
    transport_->showSpeed();
    showTrack();
}

void SightFooter::showTrack() {
    timeline_->setSeries({track_->series()});
    timeline_->setMarks(track_->stops(), QColor(0x3d8bfd));
    showPosition();
}

void SightFooter::showPosition() {
    if (isHidden()) return;
    timeline_->setValue(track_->position());
    timeline_->setPositionText(track_->positionText());
    words_->setText(track_->words());
}

void SightFooter::move(Way way, Stride stride) {
    const int sign = way == Way::Forward ? 1 : -1;
    const int from = track_->position();
    track_->goTo(stride == Stride::Step ? track_->stepFrom(from, sign) : from + sign);
}

Steppable::Progress SightFooter::advance(std::size_t steps) {
    track_->goTo(track_->position() + static_cast<int>(steps));
    return Progress::Moved;
}

QString SightFooter::speedText(double stepsPerSecond) const {
    if (track_ != clock_.get()) return Steppable::speedText(stepsPerSecond);
    return tr("%1× real time").arg(costText(stepsPerSecond / SightSession::ticksPerSecond));
}

} // namespace waysmith::editor
