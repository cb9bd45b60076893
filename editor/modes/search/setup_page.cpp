#include "modes/search/setup_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/controls.hpp"
#include "inspect/plain_label.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

namespace waysmith::editor {

// Each list is in the order of its enumeration.
SetupPage::SetupPage(SearchSession& session)
    : session_(session),
      form_(new QFormLayout(this)),
      task_(narrowBox({tr("The path's search"), tr("A flow field"), tr("A movement range's flood"),
                       tr("The nearest goal"), tr("Coming into range"), tr("Fleeing")})),
      colouring_(
          narrowBox({tr("Open and closed"), tr("g, the cost so far"), tr("h, the estimate"),
                     tr("f = g + h"), tr("Order of expansion"), tr("Region"), tr("Clearance")})),
      budget_(new QDoubleSpinBox),
      heuristic_(narrowBox({tr("Best for this grid"), tr("Octile"), tr("Manhattan"),
                            tr("Euclidean"), tr("Chebyshev"), tr("Hex"), tr("Zero")})),
      tieBreak_(narrowBox(
          {tr("Newest first"), tr("Oldest first"), tr("Nearest the goal"), tr("Straightest")})),
      weight_(new QDoubleSpinBox),
      limit_(new QSpinBox),
      closest_(new QCheckBox(tr("If there is no path, go to the closest cell"))),
      advice_(hintLabel({})) {
    budget_->setRange(0, 1e6);
    weight_->setRange(1, maxWeight);
    weight_->setSingleStep(0.25);
    limit_->setRange(0, maxSavedExpansions);
    limit_->setSpecialValueText(tr("None"));
    limit_->setSuffix(tr(" expansions"));
    limit_->setSingleStep(50);
    closest_->setAccessibleName(tr("Closest cell"));
    const std::array<std::pair<QString, QWidget*>, 7> rows{{{tr("Show"), task_},
                                                            {tr("Colour by"), colouring_},
                                                            {tr("Budget"), budget_},
                                                            {tr("Heuristic"), heuristic_},
                                                            {tr("Tie-break"), tieBreak_},
                                                            {tr("Weight"), weight_},
                                                            {tr("Limit"), limit_}}};
    for (const auto& [name, field] : rows) {
        field->setAccessibleName(name);
        form_->addRow(name, field);
        if (auto* box = qobject_cast<QAbstractSpinBox*>(field)) box->setKeyboardTracking(false);
    }
    form_->addRow(closest_);
    form_->addRow(advice_);

    connect(task_, &QComboBox::activated, this,
            [this](int index) { showTask(static_cast<SearchTask>(index)); });
    for (const auto& [task, name] : {std::pair(SearchTask::Path, tr("Show the Path's Search")),
                                     {SearchTask::Flow, tr("Show a Flow Field")},
                                     {SearchTask::Range, tr("Show a Range's Flood")},
                                     {SearchTask::Nearest, tr("Show the Nearest Goal")},
                                     {SearchTask::Approach, tr("Show Coming into Range")},
                                     {SearchTask::Escape, tr("Show Fleeing")}})
        commands_ << makeAction(this, {name}, [this, own = task] { showTask(own); });
    commands_ << makeAction(this, {tr("Clear Units, Zones and Danger")}, [this] {
        session_.changeSettings([](SessionSettings& settings) {
            settings.otherUnits = settings.zonesOfControl = settings.danger = {};
        });
    });
    connect(colouring_, &QComboBox::activated, this, [this](int index) {
        session_.changeSettings([index](SessionSettings& settings) {
            settings.colouring = static_cast<SearchColouring>(index);
        });
    });
    connect(budget_, &QDoubleSpinBox::valueChanged, this, [this](double budget) {
        session_.changeSettings([budget](SessionSettings& settings) { settings.budget = budget; });
    });
    connect(heuristic_, &QComboBox::activated, this, &SetupPage::applyOptions);
    connect(tieBreak_, &QComboBox::activated, this, &SetupPage::applyOptions);
    connect(weight_, &QDoubleSpinBox::valueChanged, this, &SetupPage::applyOptions);
    connect(limit_, &QSpinBox::valueChanged, this, &SetupPage::applyOptions);
    connect(closest_, &QCheckBox::clicked, this, &SetupPage::applyOptions);
    connect(&session, &SearchSession::settingsChanged, this, &SetupPage::showState);
    connect(&session.workspace(), &Workspace::routeChanged, this, &SetupPage::showState);
    showState();
}

void SetupPage::showTask(SearchTask task) {
    session_.changeSettings([task](SessionSettings& settings) { settings.showTask(task); });
}

void SetupPage::applyOptions() {
    session_.workspace().route().setOptions(
        {.heuristic = static_cast<Heuristic>(heuristic_->currentIndex()),
         .tieBreak = static_cast<TieBreak>(tieBreak_->currentIndex()),
         .weight = weight_->value(),
         .maxExpansions = static_cast<std::size_t>(limit_->value()),
         .orClosest = closest_->isChecked()});
}

void SetupPage::showState() {
    const SessionSettings& settings = session_.settings();
    const Query query = session_.workspace().route().query();
    const std::array<QSignalBlocker, 3> quiet{QSignalBlocker(budget_), QSignalBlocker(weight_),
                                              QSignalBlocker(limit_)};
    const auto showValue = [](auto* box, auto value) {
        if (box->value() != value) box->setValue(value); // Or it would undo what is being typed.
    };
    task_->setCurrentIndex(static_cast<int>(settings.task));
    colouring_->setCurrentIndex(static_cast<int>(settings.colouring));
    heuristic_->setCurrentIndex(static_cast<int>(query.heuristic));
    tieBreak_->setCurrentIndex(static_cast<int>(query.tieBreak));
    showValue(budget_, settings.budget);
    showValue(weight_, query.weight);
    showValue(limit_, static_cast<int>(query.maxExpansions));
    closest_->setChecked(query.orClosest);

    const auto eitherUses = [&](std::initializer_list<Algorithm> algorithms) {
        return std::ranges::count(algorithms, query.algorithm) > 0 ||
               (settings.compared &&
                std::ranges::count(algorithms, settings.compared->algorithm.builtIn) > 0);
    };
    heuristic_->setEnabled(eitherUses({Algorithm::AStar, Algorithm::Weighted, Algorithm::Greedy}));
    tieBreak_->setEnabled(heuristic_->isEnabled() || eitherUses({Algorithm::Dijkstra}));
    weight_->setEnabled(eitherUses({Algorithm::Weighted}));
    showRow(*form_, *budget_,
            settings.task == SearchTask::Range || settings.task >= SearchTask::Approach);
    if (auto* label = qobject_cast<QLabel*>(form_->labelForField(budget_)))
        label->setText(settings.task == SearchTask::Approach ? tr("Range") : tr("Budget"));
    for (QWidget* field : std::array<QWidget*, 5>{heuristic_, tieBreak_, weight_, limit_, closest_})
        showRow(*form_, *field, settings.task == SearchTask::Path);
    advice_->setText(advice() + tr(" Ctrl+click a cell for another unit, again for a zone of "
                                   "control, and again for danger."));
}

QString SetupPage::advice() const {
    if (session_.settings().task == SearchTask::Flow)
        return tr("The cost from every cell to the nearest goal. Shift+click the map to add a "
                  "goal, and zoom in for the arrows.");
    if (session_.settings().task == SearchTask::Range)
        return tr("The flood that finds a movement range, to step through. To design with ranges, "
                  "press Shift+M.");
    if (session_.settings().task == SearchTask::Nearest)
        return tr("A* to whichever goal is the cheapest to reach. Shift+click the map to add one.");
    if (session_.settings().task == SearchTask::Approach)
        return tr("A* to any cell within range of G. With a range of 0, to one beside it.");
    if (session_.settings().task == SearchTask::Escape)
        return tr("The way to the cell within the budget that is furthest from G. Shift+click the "
                  "map to add a threat.");
    const AlgorithmChoice& algorithm = session_.workspace().route().algorithm();
    if (algorithm.plugin != nullptr)
        return tr("This search comes from a plugin. Cells marked \"back\" were reached from the "
                  "goal, and have their own open list.");
    switch (algorithm.builtIn) {
    case Algorithm::Auto:
    case Algorithm::Baked:
        return tr(
            "What a game gets. Short paths and small maps use jump points or A*. Otherwise, on a "
            "map of one cost, both ends look for subgoals and meet at a hub that those share. On "
            "others, each end searches out to the nearest cuts, and tables lead from cut to cut.");
    case Algorithm::Dijkstra:
        return tr("Each step expands the open cell with the lowest g. The path is the cheapest.");
    case Algorithm::JumpPoints:
        return tr("A* that jumps to the cells where a path can turn. The path is the cheapest.");
    case Algorithm::BreadthFirst:
        return tr("It finds the fewest steps, whatever they cost; here g counts steps.");
    case Algorithm::Greedy:
        return tr("Each step expands the open cell with the lowest h, so the path can be far from "
                  "the cheapest.");
    case Algorithm::Weighted:
        return tr(
            "h is multiplied by the weight. The path costs at most that many times the cheapest.");
    case Algorithm::Theta:
        return tr(
            "A parent may be any cell in a straight line. Its cost is measured along those lines.");
    case Algorithm::Hierarchical:
        return tr(
            "The steps go from portal to portal. The coarse path is then refined into cells.");
    default:
        return tr("Each step expands the open cell with the lowest f. Zoom in for parent arrows, "
                  "then for g, h and f.");
    }
}

} // namespace waysmith::editor
