#include "modes/sight/log_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/row_table.hpp"
#include "modes/sight/event_words.hpp"

#include <QCheckBox>

namespace waysmith::editor {

LogPage::LogPage(SightSession& session, LevelFiles& files)
    : SightPage(session, tr("Log")),
      table_(new RowTable(tr("Event log"), {tr("Time"), tr("What"), tr("Views")})),
      showsMoves_(new QCheckBox(tr("Moves"))),
      summary_(hintLabel({})),
      replay_(makeAction(this, {tr("Replay the Log"), "play", {}, tr("From the selected row")},
                         [this] {
                             const int row = table_->currentIndex().row();
                             this->session().setTime(row >= 0 ? history_->log.timeOf(shown_.at(row))
                                                              : 0);
                             emit replayed();
                         })),
      export_(makeAction(this, {tr("Export the Log as CSV…"), "export"}, [this, &files] {
          files.exportText(tr("Export the Log"), {tr("Comma-separated values"), {"csv"}},
                           [history = this->session().history(), level = this->session().level()] {
                               return history->log.csv(level);
                           });
      })) {
    replay_->setIconText(tr("Replay"));
    export_->setIconText(tr("CSV…"));
    showsMoves_->setAccessibleName(tr("Show moves"));
    showsMoves_->setToolTip(tr("Also list each step of the patrols"));
    table_->stretchOnly(1, secondsText(88));
    table_->setAdvice(tr("Nothing happens yet. Patrols, events and sightings are listed here."));
    table_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QLayout* buttons = buttonRow(commands());
    buttons->addWidget(showsMoves_);
    columnOf(this, {{table_, 1}, buttons, summary_});

    connect(showsMoves_, &QCheckBox::clicked, this, &LogPage::listEntries);
    connect(table_, &RowTable::rowChosen, this,
            [this](int row) { this->session().setTime(history_->log.timeOf(shown_.at(row))); });
    connect(table_, &RowTable::rowActivated, replay_, &QAction::trigger);
    connect(&session, &SightSession::logged, this, &LogPage::listEntries);
    connect(&session, &SightSession::changed, this, &LogPage::showRows);
}

void LogPage::listEntries() {
    if (!isInUse()) return;
    history_ = session().history();
    const EventLog& log = history_->log;
    shown_.clear();
    for (std::size_t entry = 0; entry < log.entries.size(); ++entry) {
        const auto* logged = std::get_if<LoggedEvent>(&log.entries[entry]);
        if (logged == nullptr || logged->event.kind != SightEvent::Kind::Move ||
            showsMoves_->isChecked())
            shown_.push_back(entry);
    }
    QString summary = tr("Views: how many units an event makes look again. Checks for targets are "
                         "staggered: at most %1 in each tenth of a second.")
                          .arg(log.mostChecksInFrame);
    if (log.isCutShort)
        summary += tr(" The log ends after %1 entries.").arg(countText(log.entries.size()));
    summary_->setText(summary);
    showRows();
}

void LogPage::showRows() {
    if (!isInUse()) return;
    table_->setRows(static_cast<int>(shown_.size()), [this](int row) {
        const auto& entry = history_->log.entries[shown_.at(row)];
        const double time = history_->log.timeOf(shown_.at(row));
        const auto* logged = std::get_if<LoggedEvent>(&entry);
        const Level& level = session().level();
        return RowTable::Row{{secondsText(time),
                              logged != nullptr ? EventWords::of(level, logged->event)
                                                : EventWords::of(level, std::get<Sighting>(entry)),
                              logged != nullptr ? countText(logged->watchers) : QString()},
                             time > session().stage().time() + 1e-6 ? RowTable::Tone::Quiet
                                                                    : RowTable::Tone::Usual};
    });
}

} // namespace waysmith::editor
