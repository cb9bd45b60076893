#include "modes/volume/bvh_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plot_colours.hpp"
#include "overlays/ink.hpp"

namespace waysmith::editor {
namespace {

constexpr QColor visitedInk{110, 80, 230};
constexpr QColor prunedInk{120, 124, 135, 110};

} // namespace

class BvhPage::Rows final : public TreeSource {
public:
    explicit Rows(std::shared_ptr<const LoadedScene> loaded)
        : loaded_(std::move(loaded)), nodes_(loaded_->bvhNodes), places_(nodes_.size()) {
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            for (int row = 0; row < std::ssize(nodes_[node].children); ++row)
                places_[nodes_[node].children[row]] = {node, row};
        }
    }

    [[nodiscard]] int rowCount(std::optional<std::size_t> parent) const override {
        return parent ? static_cast<int>(nodes_[*parent].children.size()) : 1;
    }
    [[nodiscard]] std::optional<std::size_t> nodeAt(TreePlace place) const override {
        return place.parent ? nodes_[*place.parent].children[place.row] : 0;
    }
    [[nodiscard]] TreePlace placeOf(std::size_t node) const override { return places_[node]; }
    [[nodiscard]] QStringList texts(TreePlace place) const override {
        return {nameOf(*nodeAt(place)), QString::number(nodes_[*nodeAt(place)].depth)};
    }

    [[nodiscard]] QString nameOf(std::size_t node) const {
        if (node == 0) return tr("BVH root");
        return (nodes_[node].children.empty() ? tr("Leaf %1") : tr("Node %1")).arg(node);
    }

private:
    std::shared_ptr<const LoadedScene> loaded_;
    const std::vector<MeshNode>& nodes_;
    std::vector<TreePlace> places_;
};

struct BvhPage::Tracer final : MeshObserver {
    void visited(std::uint32_t node) override { steps.push_back({Step::Kind::Visited, node}); }
    void pruned(std::uint32_t node) override { steps.push_back({Step::Kind::Pruned, node}); }
    void tested(std::uint32_t triangle) override {
        steps.push_back({Step::Kind::Tested, triangle});
    }
    void hit(MeshHit hit) override {
        steps.push_back({Step::Kind::Hit, hit.triangle, hit.distance});
    }

    std::vector<Step> steps;
};

BvhPage::BvhPage(VolumeSession& session, VolumeStage& stage)
    : VolumePage(session, stage, tr("BVH")), figures_(wrappedLabel(tr("BVH figures"))) {
    auto* form = new ControlForm([this] {
        depth_->setEnabled(shows_->currentIndex() == 1);
        emit redrawn();
    });
    shows_ = form->addChoice(tr("Boxes"), {tr("Those that the ray tests"), tr("All at one depth")});
    depth_ = form->addWhole(tr("BVH depth"), 0, meshMaxDepth, 2);
    depth_->setEnabled(false);
    columnOf(this, {figures_,
                    form,
                    hintLabel(tr(
                        "The ray goes from the start to the goal: drag either to aim it. Restart, "
                        "then Step (F10) goes a node at a time, and F11 a test.")),
                    {}});
    connect(&session, &VolumeSession::stateChanged, this, &BvhPage::trace);
}

void BvhPage::trace() {
    if (std::exchange(loaded_, state().loaded) != state().loaded)
        rows_ = loaded_ ? std::make_shared<const Rows>(loaded_) : nullptr;
    steps_.clear();
    figures_->clear();
    if (!loaded_) return;
    const Point3 start = session().end(FlightEnd::Start);
    Tracer tracer;
    std::ignore = loaded_->bvh.firstHit(
        {narrowed(start), narrowed(minus(session().end(FlightEnd::Goal), start)), 1}, tracer);
    steps_ = std::move(tracer.steps);
    figures_->setText(tr("Triangles: %1\nNodes: %2, of up to eight children\nMemory: %3")
                          .arg(countText(loaded_->bvh.triangleCount()),
                               countText(loaded_->bvhNodes.size()),
                               bytesText(loaded_->bvh.bytes())));
}

Box3 BvhPage::boxOfNode(std::size_t node) const {
    const MeshBox& box = loaded_->bvhNodes[node].bounds;
    return box.low[0] <= box.high[0] ? Box3{widened(box.low), widened(box.high)} : Box3();
}

void BvhPage::draw() {
    constexpr std::size_t mostBoxes = 50'000;
    if (!loaded_) return;
    std::vector<Instance> wires;
    for (std::size_t node = 0;
         shows_->currentIndex() == 1 && node < loaded_->bvhNodes.size() && wires.size() < mostBoxes;
         ++node) {
        if (loaded_->bvhNodes[node].depth == depth_->value())
            wires.push_back(boxInstance(boxOfNode(node), visitedInk));
    }
    std::array ray{session().end(FlightEnd::Start), session().end(FlightEnd::Goal)};
    std::vector<Vertex> triangle;
    for (const Step& step : std::span(steps_).first(shows_->currentIndex() == 0 ? position() : 0)) {
        if (step.kind <= Step::Kind::Pruned)
            wires.push_back(boxInstance(boxOfNode(step.subject),
                                        step.kind == Step::Kind::Visited ? visitedInk : prunedInk));
        if (step.kind == Step::Kind::Hit)
            ray[1] = partWay(ray[0], session().end(FlightEnd::Goal), step.share);
        if (step.kind == Step::Kind::Hit ||
            (step.kind == Step::Kind::Tested && &step == &steps_[position() - 1] &&
             position() < last())) {
            const auto corners =
                std::span(*loaded_->model.surface).subspan(3 * std::size_t{step.subject}, 3);
            triangle.assign(corners.begin(), corners.end());
        }
    }
    stage().showWires(Sheet::Wires, std::move(wires));
    stage().showTriangles(Sheet::Fills, std::move(triangle), ink::coarse);
    stage().showLine(Sheet::Trail, ray, ink::current, Batch::Pass::Front);
}

Legend BvhPage::legend() const {
    using Symbol = LegendEntry::Symbol;
    if (shows_->currentIndex() == 1)
        return {{tr("ray"), ink::current, Symbol::Line},
                {tr("depth %1").arg(depth_->value()), visitedInk, Symbol::Frame}};
    return {{tr("ray"), ink::current, Symbol::Line},
            {tr("visited"), visitedInk, Symbol::Frame},
            {tr("pruned"), prunedInk, Symbol::Frame},
            {tr("triangle tested or hit"), ink::coarse}};
}

void BvhPage::goTo(int position) {
    position_ = position >= last() ? std::numeric_limits<int>::max() : std::max(position, 0);
    shows_->setCurrentIndex(0);
    depth_->setEnabled(false);
    if (position <= 0 || position >= last()) {
        session().choose({});
    } else if (steps_[position - 1].kind <= Step::Kind::Pruned) {
        session().choose(static_cast<BvhNode>(steps_[position - 1].subject));
    }
    emit redrawn();
}

int BvhPage::stepFrom(int position, int way) const {
    const auto isDetail = [](const Step& step) {
        return step.kind == Step::Kind::Pruned || step.kind == Step::Kind::Tested;
    };
    position += way;
    while (position > 0 && position < last() && isDetail(steps_[position - 1]))
        position += way;
    return position;
}

Timeline::Series BvhPage::series() const {
    std::vector<int> depths{0};
    for (const Step& step : steps_)
        depths.push_back(step.kind == Step::Kind::Visited ? loaded_->bvhNodes[step.subject].depth
                                                          : depths.back());
    return {tr("depth"), plot::first, last(), [depths](int done) { return depths[done]; }};
}

std::size_t BvhPage::countSoFar(Step::Kind kind) const {
    return std::ranges::count(std::span(steps_).first(position()), kind, &Step::kind);
}

QString BvhPage::words() const {
    if (position() == 0) return last() > 0 ? tr("The ray has not set out.") : QString();
    if (position() == last()) {
        return (countSoFar(Step::Kind::Hit) > 0
                    ? tr("The ray hits. Nodes visited: %1; pruned: %2. Triangles tested: %3.")
                    : tr("The ray is clear. Nodes visited: %1; pruned: %2. Triangles tested: %3."))
            .arg(countText(countSoFar(Step::Kind::Visited)),
                 countText(countSoFar(Step::Kind::Pruned)),
                 countText(countSoFar(Step::Kind::Tested)));
    }
    const Step& step = steps_[position() - 1];
    switch (step.kind) {
    case Step::Kind::Visited: return tr("%1 is visited.").arg(rows_->nameOf(step.subject));
    case Step::Kind::Pruned:
        return tr("%1 is pruned: the ray misses it, or has hit something nearer.")
            .arg(rows_->nameOf(step.subject));
    case Step::Kind::Tested: return tr("Triangle %1 is tested.").arg(step.subject);
    default:
        return tr("Triangle %1 is hit, %2% of the way to the goal.")
            .arg(step.subject)
            .arg(costText(100 * step.share, 1));
    }
}

std::shared_ptr<const TreeSource> BvhPage::rows() const {
    return rows_;
}

std::optional<std::size_t> BvhPage::chosenNode() const {
    const auto node = session().chosen<BvhNode>();
    return node ? std::optional(static_cast<std::size_t>(*node)) : std::nullopt;
}

QString BvhPage::details() const {
    const auto node = chosenNode();
    if (!node) return tr("Click a node here, or a triangle in the view for its leaf.");
    const MeshNode& own = loaded_->bvhNodes[*node];
    return QStringList{
        tr("%1 at depth %2").arg(rows_->nameOf(*node)).arg(own.depth),
        tr("From: %1").arg(pointText(boxOfNode(*node).low)),
        tr("To: %1").arg(pointText(boxOfNode(*node).high)),
        tr("Children: %1. Triangles: %2").arg(own.children.size()).arg(own.triangles.size())}
        .join('\n');
}

VolumeChoice BvhPage::pick(const spatial::Ray<3>& ray, std::optional<double> hit) const {
    // A slice has cut away all that lies before it.
    const Point3 from = stepped(ray.origin, ray.direction, stage().slice() ? hit.value_or(0) : 0);
    const auto struck = loaded_->bvh.firstHit({narrowed(from), narrowed(ray.direction)});
    for (std::size_t node = 0; struck && node < loaded_->bvhNodes.size(); ++node) {
        if (std::ranges::count(loaded_->bvhNodes[node].triangles, struck->triangle) > 0)
            return choiceOf(node);
    }
    return {};
}

std::vector<Box3> BvhPage::relatives() const {
    std::vector<Box3> boxes;
    if (const auto node = chosenNode())
        std::ranges::transform(loaded_->bvhNodes[*node].children, std::back_inserter(boxes),
                               [this](std::uint32_t child) { return boxOfNode(child); });
    return boxes;
}

} // namespace waysmith::editor
