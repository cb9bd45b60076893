#include "modes/ship/bake_page.hpp"

#include "files/map_link.hpp"
#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/property_form.hpp"

#include <waysmith/tools/inspection/cost_maps.hpp>

#include <QProgressBar>
#include <QToolButton>

namespace waysmith::editor {

BakePage::BakePage(Workspace& workspace, LevelFiles& files, TrialBake& bake)
    : workspace_(workspace),
      files_(files),
      bake_(bake),
      freshness_(wrappedLabel(tr("State of the export"))),
      speed_(wrappedLabel(tr("Speed of the bake"))),
      progress_(new QProgressBar),
      sections_(new RowTable(tr("Sections"), {tr("Section"), tr("Size")})),
      stop_(makeAction(this, {tr("Stop or &Redo the Trial Bake"), "stop"}, [&bake] {
          if (bake.isRunning()) {
              bake.stop();
          } else {
              bake.restart();
          }
      })) {
    auto* settings = new PropertyForm(workspace, tr("Edit Bake Settings"));
    settings->setWords(
        {{"speedUp",
          {.label = tr("Speed-up"),
           .help = tr("Makes exact paths much faster, and the file larger")}},
         {"speedUpMegabytes",
          {.label = tr("Memory, MB"),
           .help = tr("The most that the speed-ups take, over all profiles")}},
         {"baked", {.label = tr("Octree"), .help = tr("For flight, as set up in Volume mode")}},
         {"exportOnSave", {.label = tr("Export on save")}},
         {"file",
          {.label = tr("File"),
           .help = tr("From the level's folder. It must end in .wsnav."),
           .lowest = tr("the level's name")}}});
    settings->setSubject([](Level& level) {
        Properties properties = propertiesOf(level.bake);
        properties.insert(properties.begin() + 2,
                          propertiesNamed(propertiesOf(level.volume), {"baked"}).front());
        return properties;
    });
    progress_->setAccessibleName(tr("Progress of the bake"));
    progress_->setTextVisible(false);
    // The settings below must not jump as a bake begins and ends.
    speed_->setMinimumHeight(3 * fontMetrics().lineSpacing());
    speed_->setAlignment(Qt::AlignTop);
    auto* running = new QHBoxLayout;
    running->addWidget(buttonFor(stop_), 0, Qt::AlignLeft);
    running->addWidget(progress_, 1);
    sections_->setTextAlignment(Qt::AlignLeft);
    columnOf(this, {freshness_, speed_, running, settings, sections_, {}});

    auto* poll = new QTimer(this);
    connect(poll, &QTimer::timeout, this, [this] {
        if (bake_.isRunning()) progress_->setValue(static_cast<int>(100 * bake_.share()));
        if (isVisible()) showFreshness();
    });
    connect(&bake, &TrialBake::changed, this, [this, poll] {
        poll->stop();
        if (bake_.isRunning() || bake_.report() != nullptr)
            poll->start(bake_.isRunning() ? 100 : 2000);
        showBake();
    });
    connect(&files, &LevelFiles::done, this, &BakePage::showFreshness);
    showBake();
}

void BakePage::showFreshness() {
    const TrialBake::Report* report = bake_.report();
    QFile file(files_.bakePath());
    const QString name = QFileInfo(file).fileName();
    QString words = tr("Comparing %1 with the level…").arg(name);
    bool isStale = false;
    if (!file.exists()) {
        words = tr("Not exported yet. Press Ctrl+E.");
    } else if (report != nullptr && !report->fault) {
        isStale =
            std::cmp_not_equal(file.size(), report->bytes) || !file.open(QIODevice::ReadOnly) ||
            !file.seek(file.size() - report->checksum.size()) || file.readAll() != report->checksum;
        words =
            (isStale ? tr("%1 is out of date. Press Ctrl+E.") : tr("%1 is up to date.")).arg(name);
    } else if (!bake_.isRunning()) {
        words = tr("%1 has not been compared with the level.").arg(name);
    }
    if (workspace_.state<SourceState>().hasChanged) {
        const QFileInfo source(QString::fromStdString(workspace_.level().import.source));
        const QString warning = tr("%1 has changed since it was imported. Use Map > Import Again.")
                                    .arg(source.fileName());
        // To match a level that is behind its source is not to be up to date.
        words = isStale || !file.exists() ? warning + ' ' + words : warning;
        isStale = true;
    }
    freshness_->setForegroundRole(isStale ? QPalette::BrightText : QPalette::WindowText);
    freshness_->setText(words);
}

QString BakePage::speedWords(const TrialBake::Report& report) const {
    if (report.fault)
        return tr("It cannot be baked: %1.").arg(QString::fromStdString(report.fault->text()));
    QString kind = tr("No speed-up");
    if (const SpeedUpKind speedUp = speedUpKindOf(*report.map); speedUp != SpeedUpKind::None) {
        kind = speedUp == SpeedUpKind::Hierarchy ? tr("Subgoal hierarchy") : tr("Nested tables");
        if (speedUp == SpeedUpKind::Tiles) kind = tr("Tile tables");
    } else if (speedUpWarning(workspace_.level())) {
        kind = tr("No speed-up fits the memory");
    } else if (workspace_.level().bake.speedsUp) {
        kind = tr("This map needs no speed-up");
    }
    if (report.queries == 0) return tr("%1. No two cells have a path to time.").arg(kind);
    if (speedUpKindOf(*report.map) == SpeedUpKind::None)
        return tr("%1. A path takes %2\u00a0µs, over %3 random ones.")
            .arg(kind, costText(report.bakedMicroseconds, 1), countText(report.queries));
    return tr("%1: %2× as fast as A*, at %3\u00a0µs a path over %4 random ones. Baked in "
              "%5\u00a0s.")
        .arg(kind, costText(report.plainMicroseconds / report.bakedMicroseconds, 1),
             costText(report.bakedMicroseconds, 1), countText(report.queries),
             costText(std::max(report.seconds, 0.01)));
}

void BakePage::showBake() {
    showFreshness();
    stop_->setIconText(bake_.isRunning() ? tr("Stop") : tr("Bake"));
    stop_->setIcon(themedIcon(bake_.isRunning() ? "stop" : "restart"));
    const TrialBake::Report* report = bake_.report();
    progress_->setValue(0);
    progress_->setVisible(bake_.isRunning());
    if (report == nullptr) {
        speed_->setText(bake_.isRunning() ? tr("Baking…") : tr("The bake was stopped."));
        sections_->setEnabled(false);
        return;
    }
    speed_->setText(speedWords(*report));
    const std::map<std::string, QString> names{
        {"costs", tr("Costs and moves")},       {"regions", tr("Regions")},
        {"clearance", tr("Clearance")},         {"tables", tr("Path tables")},
        {"hierarchy", tr("Subgoal hierarchy")}, {"cells", tr("Terrain and heights")},
        {"objects", tr("Objects and tables")},  {"octree", tr("Octree")},
        {"other", tr("Markers and headers")}};
    std::vector<RowTable::Row> rows{{{tr("Whole file"), bytesText(report->bytes)}}};
    for (const BakeSection& section : report->sections)
        rows.push_back({{names.at(section.name), bytesText(section.bytes)}});
    sections_->setEnabled(true);
    sections_->fixHeight(static_cast<int>(rows.size()));
    sections_->setRows(std::move(rows));
    sections_->stretchOnly(0, "000.0 MB");
}

} // namespace waysmith::editor
