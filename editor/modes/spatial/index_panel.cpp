#include "modes/spatial/index_panel.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "modes/spatial/index_words.hpp"

#include <QScopedValueRollback>

namespace waysmith::editor {
namespace {

/// Under each node come its children, then its bodies.
class IndexRows final : public TreeSource {
public:
    explicit IndexRows(std::shared_ptr<const IndexSnapshot> snapshot)
        : snapshot_(std::move(snapshot)), map_(snapshot_->map) {}

    [[nodiscard]] int rowCount(std::optional<std::size_t> parent) const override {
        return static_cast<int>(nodesUnder(parent).size() +
                                (parent ? map_.nodes[*parent].bodies.size() : 0));
    }
    [[nodiscard]] std::optional<std::size_t> nodeAt(TreePlace place) const override {
        const auto& nodes = nodesUnder(place.parent);
        return place.row < std::ssize(nodes) ? std::optional(nodes[place.row]) : std::nullopt;
    }
    [[nodiscard]] TreePlace placeOf(std::size_t node) const override {
        const spatial::MappedNode& own = map_.nodes[node];
        return {own.parent != spatial::noParent ? std::optional(own.parent) : std::nullopt,
                static_cast<int>(own.row)};
    }
    [[nodiscard]] QStringList texts(TreePlace place) const override {
        const auto [node, body] = choiceAt(place);
        if (body) return {snapshot_->scene.labelOf(*body)};
        return {IndexWords::node(map_, node), countText(map_.nodes[node].total)};
    }

    [[nodiscard]] IndexChoice choiceAt(TreePlace place) const {
        if (const auto node = nodeAt(place)) return {*node};
        const spatial::MappedNode& parent = map_.nodes[*place.parent];
        return {*place.parent, parent.bodies[place.row - parent.children.size()]};
    }
    [[nodiscard]] TreePlace placeOf(const IndexChoice& choice) const {
        if (!choice.body) return placeOf(choice.node);
        const spatial::MappedNode& node = map_.nodes[choice.node];
        return {choice.node, static_cast<int>(std::ssize(node.children) +
                                              (std::ranges::find(node.bodies, *choice.body) -
                                               node.bodies.begin()))};
    }

private:
    [[nodiscard]] const std::vector<std::size_t>&
    nodesUnder(std::optional<std::size_t> parent) const {
        return parent ? map_.nodes[*parent].children : map_.roots;
    }

    std::shared_ptr<const IndexSnapshot> snapshot_;
    const spatial::IndexMap& map_;
};

} // namespace

IndexPanel::IndexPanel(SpatialSession& session, Camera& camera)
    : session_(session),
      camera_(camera),
      form_(new ControlForm([this] { store(); })),
      kind_(form_->addChoice(tr("Index"), IndexWords::kinds())),
      cellSize_(form_->addNumber(tr("Cell size"), 0, 1e6, 0)),
      build_(form_->addChoice(tr("Built by"), IndexWords::builds())),
      capacity_(form_->addWhole(tr("Capacity"), 1, 1000, 1)),
      depthLimit_(form_->addWhole(tr("Depth limit"), 0, 24, 0)),
      margin_(form_->addNumber(tr("Margin"), 0, 10, 0)),
      loose_(form_->addTick(tr("Loose nodes"))),
      refits_(form_->addTick(tr("Refit when objects move"))),
      colouring_(form_->addChoice(tr("Colour by"), {tr("Depth"), tr("Load")})),
      shallowest_(form_->makeWhole(tr("Shallowest depth shown"), 0, 99, 0)),
      deepest_(form_->makeWhole(tr("Deepest depth shown"), -1, 99, -1)),
      tree_(new NodeTree(tr("Nodes"), {tr("Node"), tr("Objects")})),
      details_(wrappedLabel(tr("Selected node"))) {
    cellSize_->setSpecialValueText(tr("Automatic"));
    cellSize_->setSingleStep(0.5);
    margin_->setSingleStep(0.1);
    margin_->setToolTip(tr("The room left round each object, in its own sizes"));
    capacity_->setToolTip(tr("A node that holds more is split"));
    loose_->setToolTip(tr("Nodes reach past their cells, so objects on a split can sink"));
    deepest_->setSpecialValueText(tr("all"));
    form_->addRange(tr("Depths"), shallowest_, deepest_);
    details_->setAlignment(Qt::AlignTop);
    details_->setFixedHeight(7 * fontMetrics().lineSpacing());
    details_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    columnOf(this, {form_, {tree_, 1}, details_});

    connect(tree_, &NodeTree::placeChosen, this, &IndexPanel::choose);
    connect(tree_, &NodeTree::placeActivated, this, &IndexPanel::frameChoice);
    connect(&session, &SpatialSession::setupChanged, this, &IndexPanel::showSettings);
    connect(&session, &SpatialSession::choiceChanged, this, &IndexPanel::showChoice);
    connect(&session, &SpatialSession::indexed, this, [this] {
        tree_->setSource(std::make_shared<const IndexRows>(session_.snapshot()));
        showChoice();
    });
    showSettings();
}

void IndexPanel::store() {
    if (isShowing_) return;
    IndexSetup setup = session_.setup();
    setup.settings = {static_cast<spatial::IndexKind>(kind_->currentIndex()),
                      cellSize_->value(),
                      capacity_->value(),
                      depthLimit_->value(),
                      loose_->isChecked(),
                      static_cast<spatial::BvhBuild>(build_->currentIndex()),
                      refits_->isChecked(),
                      margin_->value()};
    session_.setSetup(setup);
    session_.setView({colouring_->currentIndex() == 1, shallowest_->value(),
                      deepest_->value() >= 0 ? deepest_->value() : IndexView().deepest,
                      session_.view().onlyPart});
}

void IndexPanel::showSettings() {
    using spatial::IndexKind;
    const QScopedValueRollback showing(isShowing_, true);
    const auto& [kind, cellSize, capacity, depthLimit, isLoose, build, refits, margin] =
        session_.setup().settings;
    kind_->setCurrentIndex(static_cast<int>(kind));
    cellSize_->setValue(cellSize);
    capacity_->setValue(capacity);
    depthLimit_->setValue(depthLimit);
    loose_->setChecked(isLoose);
    build_->setCurrentIndex(static_cast<int>(build));
    refits_->setChecked(refits);
    margin_->setValue(margin);
    showRow(*form_, *cellSize_, kind == IndexKind::Grid || kind == IndexKind::Hash);
    showRow(*form_, *capacity_, kind == IndexKind::Orthtree || kind == IndexKind::Bvh);
    showRow(*form_, *depthLimit_, kind == IndexKind::Orthtree);
    showRow(*form_, *loose_, kind == IndexKind::Orthtree);
    showRow(*form_, *build_, kind == IndexKind::Bvh);
    showRow(*form_, *refits_, kind == IndexKind::Bvh);
    showRow(*form_, *margin_, kind == IndexKind::Dynamic);
}

void IndexPanel::choose(TreePlace place) {
    session_.choose(IndexRows(session_.snapshot()).choiceAt(place));
}

void IndexPanel::showChoice() {
    const auto& choice = session_.choice();
    tree_->mark(choice ? std::optional(IndexRows(session_.snapshot()).placeOf(*choice))
                       : std::nullopt);
    if (choice) {
        details_->setText(IndexWords::details(*session_.snapshot(), *choice));
    } else if (session_.snapshot()->map.nodes.empty()) {
        details_->setText(tr("There is nothing to index. Paint walls, place objects, or scatter "
                             "test objects in the Scene tab."));
    } else {
        details_->setText(
            tr("Click a node or an object, here or on the map. A double click here zooms to it."));
    }
}

void IndexPanel::frameChoice() {
    if (!session_.choice()) return;
    const spatial::Bounds<2>& box = session_.snapshot()->map.nodes[session_.choice()->node].cell;
    camera_.show({box.low[0], box.low[1]}, {box.high[0], box.high[1]}, 0.6);
}

} // namespace waysmith::editor
