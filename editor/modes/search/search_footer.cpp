#include "modes/search/search_footer.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/plot_colours.hpp"
#include "modes/search/step_words.hpp"

namespace waysmith::editor {

SearchFooter::SearchFooter(SearchSession& session)
    : session_(session),
      transport_(new Transport(session, tr("Neighbour"))),
      words_(new PlainLabel),
      timeline_(new Timeline) {
    words_->setAccessibleName(tr("This step"));
    setLayout(footerLayout(*transport_, *words_, *timeline_));

    connect(transport_, &Transport::moved, &session, &SearchSession::publish);
    connect(transport_, &Transport::moved, this, &SearchFooter::moved);
    connect(timeline_, &Timeline::scrubbed, this, [this](int step) {
        transport_->pause();
        session_.goToStep(step);
        emit moved();
    });
    connect(&session.workspace(), &Workspace::opened, transport_, &Transport::pause);
    connect(&session, &SearchSession::recorded, this, &SearchFooter::showSeries);
    connect(&session, &SearchSession::selectionChanged, this, &SearchFooter::showMarks);
    connect(&session, &SearchSession::changed, this, &SearchFooter::showMoment);
}

void SearchFooter::showSeries() {
    std::vector<Timeline::Series> series;
    for (const SearchOverlay* side : {&session_.main(), &session_.compared()}) {
        const auto run = side->run();
        if (!run || run->recording.stepCount() == 0) continue;
        const bool isMain = side == &session_.main();
        const Qt::PenStyle style = isMain ? Qt::SolidLine : Qt::DotLine;
        const auto last = static_cast<int>(run->recording.stepCount());
        const auto f = [run](int step) {
            const SearchEvent event =
                run->recording.event(run->recording.expansionOf(std::max(step, 1)));
            return event.g + event.h;
        };
        const auto open = [run, side](int step) {
            // Part of the way through a step, it says what the Inspector does.
            const Moment* now = side->run() == run ? side->moment() : nullptr;
            return now != nullptr && now->step() == static_cast<std::size_t>(step)
                       ? now->openCount()
                       : run->recording.openAfter(step);
        };
        series.push_back({isMain ? tr("f") : tr("f on the right"), plot::first, last, f, 0, style});
        series.push_back({tr("open"), plot::second, last, open, 1, style});
    }
    timeline_->setSeries(std::move(series));
}

void SearchFooter::showMarks() {
    std::vector<int> steps;
    for (const EventIndex event : session_.history())
        steps.push_back(static_cast<int>(session_.main().run()->recording.stepAt(event + 1)));
    timeline_->setMarks(std::move(steps), plot::mark);
}

void SearchFooter::showMoment() {
    timeline_->setValue(static_cast<int>(session_.step()));
    timeline_->update();
    words_->setText(StepWords::lastMoveOf(session_));
    words_->setToolTip(plainToolTip(words_->text()));
    words_->setForegroundRole(session_.hit() ? QPalette::BrightText : QPalette::WindowText);
}

} // namespace waysmith::editor
