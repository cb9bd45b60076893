#include "modes/spatial/race_page.hpp"

#include "inspect/actions.hpp"
#include "modes/spatial/index_words.hpp"

namespace waysmith::editor {
namespace {

enum class RaceMeasure : std::uint8_t { Frame, Build, Update, Pairs, Queries, Tests, Memory };

QString millisecondsText(double time) {
    return QLocale().toString(time, 'f', time < 10 ? 3 : 1);
}

BarChart::Bar raceBar(const spatial::RaceResult& result, RaceMeasure measure) {
    const QString name = IndexWords::brief(result.settings);
    const auto timed = [&](double time) {
        return BarChart::Bar{name, {time}, millisecondsText(time)};
    };
    switch (measure) {
    case RaceMeasure::Build: return timed(result.build);
    case RaceMeasure::Update: return timed(result.update);
    case RaceMeasure::Pairs: return timed(result.pairs);
    case RaceMeasure::Queries: return timed(result.queries);
    case RaceMeasure::Tests:
        return {name, {static_cast<double>(result.tests)}, countText(result.tests)};
    case RaceMeasure::Memory:
        return {name, {static_cast<double>(result.bytes)}, bytesText(result.bytes)};
    default:
        return {
            name, {result.update, result.pairs, result.queries}, millisecondsText(result.frame())};
    }
}

QStringList raceHeadings() {
    return {RacePage::tr("Frame, ms"), RacePage::tr("Build"),   RacePage::tr("Update"),
            RacePage::tr("Pairs"),     RacePage::tr("Queries"), RacePage::tr("Pair tests"),
            RacePage::tr("Memory")};
}

} // namespace

RacePage::RacePage(SpatialSession& session)
    : SpatialPage(session, tr("Compare")),
      start_(makeAction(this, {tr("Compare Ever&y Index"), "compare", {Qt::SHIFT | Qt::Key_C}},
                        [this] { start(); })),
      stop_(makeAction(this, {tr("Stop"), "pause"}, [this] { stop(); })),
      useBest_(makeAction(this,
                          {tr("Use It"), "spatial", {}, tr("Switch to the recommended index")},
                          [this] { use(0); })),
      verdict_(wrappedLabel(tr("Recommendation"))),
      chart_(new BarChart(tr("Chart of the indexes"))),
      table_(new RowTable(tr("Indexes compared"), QStringList{tr("Index")} + raceHeadings())) {
    start_->setIconText(tr("Again"));
    auto* form = new ControlForm([this] { showChart(); });
    measure_ = form->addChoice(tr("Chart"), raceHeadings());
    table_->stretchOnly(0, "1,000.00");
    table_->fixHeight(7);
    table_->setAdvice(tr("No index has been timed yet."));
    columnOf(
        this,
        {verdict_,
         buttonRow({useBest_, start_, stop_}),
         form,
         chart_,
         hintLabel(tr("A frame moves the objects, finds all pairs, and asks %1 queries: circles, "
                      "rays and the eight nearest. Close times can swap on a busy machine. "
                      "Double-click a row to use its index.")
                       .arg(spatial::RaceResult::queryCount)),
         {}});
    connect(table_, &RowTable::rowActivated, this, [this](int row) { use(row); });
    connect(&session, &SpatialSession::answered, this, &RacePage::refresh);
    connect(&session, &SpatialSession::sceneChanged, this, [this] {
        results_.clear();
        stop();
        isWanted_ = true;
    });
    showResults();
}

void RacePage::refresh() {
    if (isWanted_ && isInUse()) start();
    if (!isInUse() && job_.isRunning()) {
        stop();
        isWanted_ = true;
    }
}

void RacePage::start() {
    // Other work would spoil the times.
    session().setMoving(false);
    isWanted_ = !session().isCurrent();
    if (isWanted_) return;
    raced_ = session().snapshot();
    results_.clear();
    contenders_.clear();
    if (!raced_->scene.bodies.empty()) contenders_ = spatial::contenders<2>(raced_->scene.bodies);
    job_.cancel();
    raceNext();
}

void RacePage::stop() {
    job_.cancel();
    showResults();
}

void RacePage::raceNext() {
    if (results_.size() < contenders_.size()) {
        job_.start([shot = raced_, settings = contenders_[results_.size()]](
                       const KeepGoing&) { return spatial::race<2>(shot->scene.bodies, settings); },
                   [this](const spatial::RaceResult& result) {
                       results_.insert(std::ranges::upper_bound(results_, result.frame(), {},
                                                                &spatial::RaceResult::frame),
                                       result);
                       raceNext();
                   });
    }
    showResults();
}

void RacePage::showResults() {
    const bool isRunning = job_.isRunning();
    stop_->setEnabled(isRunning);
    useBest_->setEnabled(!isRunning && !results_.empty());
    if (isRunning) {
        verdict_->setText(
            tr("Timing index %1 of %2…").arg(results_.size() + 1).arg(contenders_.size()));
    } else if (results_.empty()) {
        verdict_->setText(tr("Nothing has been timed. Add objects in the Scene tab."));
    } else {
        const spatial::IndexSettings& best = results_[0].settings;
        const bool hasCapacity =
            best.kind == spatial::IndexKind::Orthtree || best.kind == spatial::IndexKind::Bvh;
        const QString name = IndexWords::brief(best) +
                             (hasCapacity ? tr(", capacity %1").arg(best.capacity) : QString());
        const QString words = results_.size() == contenders_.size()
                                  ? tr("Recommended: %1. It takes %2 ms a frame.")
                                  : tr("Best of those timed: %1, at %2 ms a frame.");
        verdict_->setText(words.arg(name, millisecondsText(results_[0].frame())));
    }
    std::vector<RowTable::Row> rows;
    for (const spatial::RaceResult& result : results_) {
        rows.push_back({{IndexWords::brief(result.settings)}});
        for (int measure = 0; measure < measure_->count(); ++measure)
            rows.back().texts << raceBar(result, static_cast<RaceMeasure>(measure)).value;
    }
    table_->setRows(std::move(rows));
    showChart();
}

void RacePage::showChart() {
    const auto measure = static_cast<RaceMeasure>(measure_->currentIndex());
    std::vector<BarChart::Bar> bars;
    std::vector<double> lengths;
    for (const spatial::RaceResult& result : results_) {
        bars.push_back(raceBar(result, measure));
        lengths.push_back(std::reduce(bars.back().parts.begin(), bars.back().parts.end()));
    }
    std::ranges::sort(lengths);
    chart_->setPartNames(measure == RaceMeasure::Frame
                             ? QStringList{tr("update"), tr("pairs"), tr("queries")}
                             : QStringList());
    // One hopeless index must not flatten all the others.
    chart_->setBars(std::move(bars), lengths.empty() ? 0 : 3 * lengths[lengths.size() / 2]);
}

void RacePage::use(std::size_t row) {
    IndexSetup setup = session().setup();
    setup.settings = results_.at(row).settings;
    session().setSetup(setup);
}

} // namespace waysmith::editor
