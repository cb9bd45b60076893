#include "modes/spatial/scene_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/long_task.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/tools/exchange/body_csv.hpp>

namespace waysmith::editor {
namespace {

template <int N>
Bodies fromAbove(const std::vector<spatial::Body<N>>& bodies) {
    Bodies flat;
    flat.reserve(bodies.size());
    for (const auto& [shape, layers, meets, isFixed] : bodies)
        flat.push_back(
            {{shape.form, {shape.centre[0], shape.centre[1]}, {shape.half[0], shape.half[1]}},
             onlyLayer(testObjectLayer)});
    return flat;
}

} // namespace

ScenePage::ScenePage(SpatialSession& session, LevelFiles& files, Camera& camera)
    : SpatialPage(session, tr("Scene")),
      files_(files),
      camera_(camera),
      summary_(wrappedLabel(tr("What is indexed"))) {
    auto* level = new ControlForm([this] { store(); });
    includesLevel_ = level->addTick(tr("The level's walls and objects"), true);
    keepsApart_ = level->addTick(tr("Keep fixed objects apart"));
    keepsApart_->setToolTip(
        tr("Walls, props and doors get an index of their own, which movement never touches"));
    part_ = level->addChoice(tr("Draw"),
                             {tr("Both indexes"), tr("The moving index"), tr("The fixed index")});
    auto* tests = new ControlForm;
    pattern_ = tests->addChoice(tr("Pattern"), {tr("Even"), tr("Clustered"), tr("Mixed sizes")});
    pattern_->setCurrentIndex(static_cast<int>(Scatter::Clustered));
    count_ = tests->addWhole(tr("Count"), 1, static_cast<int>(spatial::maxCsvBodies), 500);
    count_->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);

    QAction* scatterAction = makeAction(this,
                                        {tr("Sca&tter Test Objects"),
                                         "scatter",
                                         {Qt::SHIFT | Qt::Key_S},
                                         tr("In place of any that there are")},
                                        [this] { scatter(); });
    scatterAction->setIconText(tr("Scatter"));
    move_ = makeAction(this, {tr("&Move Test Objects"), "play", {Qt::SHIFT | Qt::Key_V}},
                       [this](bool on) { this->session().setMoving(on); });
    move_->setIconText(tr("Move"));
    move_->setCheckable(true);
    QAction* loadAction =
        makeAction(this, {tr("L&oad Objects from CSV…"), "open"}, [this] { load(); });
    loadAction->setIconText(tr("Load CSV…"));
    QAction* clear = makeAction(this, {tr("Cle&ar Test Objects"), "remove"},
                                [this] { this->session().setTestObjects({}); });
    clear->setIconText(tr("Clear"));
    commands_ = {scatterAction, move_, loadAction, clear};

    QBoxLayout* column = columnOf(this, {headingLabel(tr("What is indexed")), level, summary_});
    column->addSpacing(8);
    column->addWidget(headingLabel(tr("Test objects")));
    column->addLayout(tests);
    column->addLayout(buttonRow({scatterAction, move_}));
    column->addLayout(buttonRow({loadAction, clear}));
    column->addWidget(hintLabel(tr("Some test objects are scattered to begin with. They are not "
                                   "saved with the level. A CSV has the columns x, y and "
                                   "radius, or x, y, width and height, in cells.")));
    column->addStretch();
    connect(&session, &SpatialSession::indexed, this, &ScenePage::refresh);
    connect(&session, &SpatialSession::setupChanged, this, &ScenePage::refresh);
}

void ScenePage::store() {
    session().setSetup(
        {session().setup().settings, includesLevel_->isChecked(), keepsApart_->isChecked()});
    refresh();
}

void ScenePage::refresh() {
    const std::array quiet{QSignalBlocker(includesLevel_), QSignalBlocker(keepsApart_)};
    includesLevel_->setChecked(session().setup().includesLevel);
    keepsApart_->setChecked(session().setup().keepsFixedApart);
    const IndexSnapshot& shot = *session().snapshot();
    part_->setEnabled(shot.map.roots.size() > 1);
    IndexView view = session().view();
    view.onlyPart.reset();
    if (part_->isEnabled() && part_->currentIndex() > 0)
        view.onlyPart = static_cast<spatial::Part>(part_->currentIndex() - 1);
    session().setView(view);
    move_->setChecked(session().isMoving());
    const BodyScene& scene = shot.scene;
    move_->setEnabled(scene.testObjects > 0 || session().isMoving());
    commands_.last()->setEnabled(scene.testObjects > 0);
    QStringList lines{
        tr("Walls: %1\nUnits, props and doors: %2\nTest objects: %3")
            .arg(countText(scene.bodies.size() - scene.testObjects - scene.objectLabels.size()),
                 countText(scene.objectLabels.size()), countText(scene.testObjects))};
    if (scene.lacksWalls) lines << tr("The level has more walls; these are the first.");
    if (isFlattened_ && scene.testObjects > 0)
        lines << tr("The file is in 3D, and is seen from above.");
    summary_->setText(lines.join('\n'));
}

void ScenePage::scatter() {
    count_->interpretText();
    isFlattened_ = false;
    session().setTestObjects(scatterBodies(session().level().grid,
                                           static_cast<Scatter>(pattern_->currentIndex()),
                                           count_->value(), ++seed_));
}

void ScenePage::load() {
    files_.importData(
        tr("Load Objects"), {tr("Objects"), {"csv", "tsv", "txt"}},
        [this](const LevelFiles::Bytes& bytes, const std::string& name) -> std::optional<Error> {
            const auto parsed = runLongTask(
                window(), tr("Reading the objects…"),
                [text = std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()),
                 name] { return spatial::parseBodies(toUtf8(text), name); });
            if (!parsed) return std::nullopt;
            if (!*parsed) return parsed->error();
            Bodies bodies = std::visit([](const auto& list) { return fromAbove(list); }, **parsed);
            isFlattened_ = (*parsed)->index() == 1;
            spatial::Bounds<2> all;
            for (const spatial::Body<2>& body : bodies)
                all =
                    all.joinedWith(spatial::Bounds<2>::around(body.shape.centre, body.shape.half));
            if (!bodies.empty())
                camera_.show({all.low[0], all.low[1]}, {all.high[0], all.high[1]}, 0.92);
            session().setTestObjects(std::move(bodies));
            return std::nullopt;
        });
}

} // namespace waysmith::editor
