#include "modes/volume/octree_page.hpp"

#include "canvas/cell_colours.hpp"
#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/property_form.hpp"
#include "modes/volume/octree_rows.hpp"
#include "overlays/ink.hpp"

#include <waysmith/tools/inspection/index_map.hpp>
#include <waysmith/volume/level_scene.hpp>

#include <QSlider>

#include <set>

namespace waysmith::editor {
namespace {

enum class ShownFill : std::uint8_t { Blocked, Free, Both, None };

constexpr int sliceNotches = 1000;

/// Free leaves are blue and blocked ones brown, which every eye tells apart. Larger is paler.
QColor leafInk(Fill fill, int level) {
    const auto paleness = static_cast<unsigned>(std::min(level, 4) * 64);
    const QRgb free = mix(0xff3f86d6, 0xffd8ecf8, paleness);
    const QRgb blocked = mix(0xffb0582a, 0xffdcae80, paleness);
    if (fill == Fill::Mixed) return {150, 140, 140};
    return fill == Fill::Free ? free : blocked;
}

} // namespace

OctreePage::OctreePage(VolumeSession& session, VolumeStage& stage)
    : VolumePage(session, stage, tr("Octree")),
      figures_(wrappedLabel(tr("Octree figures"))),
      note_(hintLabel({})),
      slicePlace_(new QSlider(Qt::Horizontal)) {
    auto* settings = new PropertyForm(session.workspace(), tr("Change Octree"));
    settings->setWords(
        {{"minSize",
          {.label = tr("Minimum size"),
           .help = tr("The side of the smallest leaves"),
           .lowest = tr("Automatic"),
           .decimals = 3}},
         {"depthLimit",
          {.label = tr("Depth limit"),
           .help = tr("From 3 to 12. Leaves grow to keep within it."),
           .lowest = tr("No limit")}},
         {"radius", {.label = tr("Agent radius"), .help = tr("Geometry is grown by it")}},
         {"minOpening",
          {.label = tr("Least opening"), .help = tr("Leaves that share less area are not linked")}},
         {"baked",
          {.label = tr("Export it"), .help = tr("Export the octree with the baked data")}}});
    settings->setSubject([](Level& level) {
        return propertiesNamed(propertiesOf(level.volume),
                               {"minSize", "depthLimit", "radius", "minOpening", "baked"});
    });

    auto* form = new ControlForm([this] { filter(); });
    fill_ = form->addChoice(tr("Leaves"), {tr("Blocked"), tr("Free"), tr("Both"), tr("None")});
    shallowest_ = form->makeWhole(tr("Shallowest octree depth"), 0, maxOctreeDepth, 0);
    deepest_ = form->makeWhole(tr("Deepest octree depth"), 0, maxOctreeDepth, maxOctreeDepth);
    form->addRange(tr("Depths"), shallowest_, deepest_);
    budget_ = form->addWhole(tr("Most boxes"), 100, 2'000'000, 20'000);
    budget_->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    budget_->setToolTip(tr("A graphics card draws a million; software OpenGL some thousands"));
    sliceAxis_ =
        form->addChoice(tr("Slice"), {tr("None"), tr("Across x"), tr("Across y"), tr("Across z")});
    slicePlace_->setAccessibleName(tr("Slice position"));
    slicePlace_->setRange(0, sliceNotches);
    slicePlace_->setSingleStep(5);
    auto* sliceAt = new PlainLabel;
    sliceAt->setAccessibleName(tr("Slice place"));
    form->addRow(sliceAt, slicePlace_);
    connect(&stage, &VolumeStage::sliceChanged, sliceAt, [sliceAt, &stage] {
        const std::optional<Slice>& slice = stage.slice();
        sliceAt->setText(
            slice ? tr("%1 = %2").arg(QString("xyz").at(slice->axis), costText(slice->place))
                  : QString());
    });
    keepsSlice_ = form->addTick(tr("Keep the slice in other tabs"));
    isolates_ = form->addTick(tr("Only the selected branch"));
    note_->setAccessibleName(tr("What is drawn"));

    columnOf(this, {settings, figures_, headingLabel(tr("Draw")), form, note_, {}});
    connect(slicePlace_, &QSlider::valueChanged, this, &OctreePage::filter);
    connect(slicePlace_, &QSlider::actionTriggered, keepsSlice_,
            [this] { keepsSlice_->setChecked(true); });
    connect(sliceAxis_, &QComboBox::activated, this, [this](int axis) {
        // Without a slice, the free leaves would hide the rest.
        fill_->setCurrentIndex(static_cast<int>(axis == 0 ? ShownFill::Blocked : ShownFill::Both));
        keepsSlice_->setChecked(axis != 0);
        filter();
    });
    connect(&session, &VolumeSession::stateChanged, this, &OctreePage::showFigures);
    connect(&session, &VolumeSession::choiceChanged, this,
            [this] { isolates_->setEnabled(isolated_ || this->session().chosen<Cube>()); });
    connect(&session, &VolumeSession::sceneReplaced, this, &OctreePage::startSlice);
}

void OctreePage::startSlice() {
    const int up = upAxisOf(state().axes);
    const Box3& extent = state().loaded->extent;
    const double rise = extent.high.at(up) - extent.low.at(up);
    // Near the ground all leaves are small. Indoors, only the start is known to be in the open.
    const bool isOutdoors = state().axes == SceneAxes::Painted &&
                            !session().level().grid.hasFloors() &&
                            !stage().view().showsOnlySlices();
    const double share = !isOutdoors && state().record && rise > 0
                             ? (session().end(FlightEnd::Start).at(up) - extent.low.at(up)) / rise
                             : 0.35;
    showFigures();
    sliceAxis_->setCurrentIndex(1 + up);
    slicePlace_->setValue(qRound(std::clamp(share, 0.0, 1.0) * sliceNotches));
    fill_->setCurrentIndex(static_cast<int>(ShownFill::Both));
    keepsSlice_->setChecked(false);
    filter();
}

void OctreePage::showFigures() {
    if (built_ == state().built) return;
    if (!built_ || !state().built || frameOf(built_->octree) != frameOf(state().built->octree))
        isolates_->setChecked(false);
    built_ = state().built;
    rows_ = built_ ? rowsOf(built_->octree) : nullptr;
    figures_->clear();
    if (built_) {
        const OctreeFrame& frame = frameOf(built_->octree);
        const OctreeCounts& counts = built_->counts;
        figures_->setText(
            tr("%1³ voxels of %2, at depth %3\nBranches: %4. Packed leaves: %5\nOther leaves: %6 "
               "free, %7 blocked\nRegions: %8. Memory: %9\n")
                .arg(QString::number(frame.root().side()), costText(frame.voxel, 3),
                     QString::number(frame.depth), countText(counts.branches),
                     countText(counts.bricks), countText(counts.free), countText(counts.blocked),
                     countText(counts.regions), bytesText(built_->octree.bytes())) +
            tr("Built in %1 ms").arg(costText(built_->milliseconds, 1)) +
            (built_->updateMilliseconds
                 ? tr(", updated in %1 ms").arg(costText(*built_->updateMilliseconds))
                 : QString()));
    }
    filter();
}

void OctreePage::placeSlice() {
    if (sliceAxis_->currentIndex() == 0 && stage().view().showsOnlySlices())
        sliceAxis_->setCurrentIndex(1 + upAxisOf(state().axes));
    const int axis = sliceAxis_->currentIndex() - 1;
    slicePlace_->setEnabled(axis >= 0);
    const bool isFlat = stage().view().showsOnlySlices();
    keepsSlice_->setEnabled(axis >= 0 && !isFlat);
    if (axis < 0 || !state().loaded || !(isInUse() || isFlat || keepsSlice_->isChecked())) {
        stage().setSlice(std::nullopt);
        return;
    }
    const Box3& extent = state().loaded->extent;
    // Half a notch keeps it off the faces of voxels and floors.
    stage().setSlice(Slice{axis, std::lerp(extent.low.at(axis), extent.high.at(axis),
                                           (slicePlace_->value() + 0.5) / (sliceNotches + 1))});
}

void OctreePage::filter() {
    if (!isolates_->isChecked()) {
        isolated_.reset();
    } else if (!isolated_) {
        isolated_ = session().chosen<Cube>();
    }
    shown_.clear();
    note_->clear();
    placeSlice();
    if (built_ && (isInUse() || stage().slice()) &&
        fill_->currentIndex() != static_cast<int>(ShownFill::None))
        chooseShown();
    emit redrawn();
}

bool OctreePage::isWanted(const OctreeNode& node, int depth) const {
    const auto fill = static_cast<ShownFill>(fill_->currentIndex());
    return depth >= shallowest_->value() &&
           (fill == ShownFill::Both || (fill == ShownFill::Free) == (node.fill == Fill::Free));
}

bool OctreePage::isInView(const OctreeNode& node) const {
    const OctreeFrame& frame = frameOf(built_->octree);
    const Box3 box = frame.toScene(node.cube);
    const std::optional<Box3>& limits = state().loaded->scene.limits;
    if (limits && !std::ranges::equal(box.low, limits->high, std::less())) return false;
    if (const std::optional<Slice>& slice = stage().slice())
        return box.low.at(slice->axis) <= slice->place && slice->place < box.high.at(slice->axis);
    if (!limits || node.fill == Fill::Free ||
        fill_->currentIndex() != static_cast<int>(ShownFill::Blocked))
        return true;

    // What only the scene's limits block would wrap all the rest in a cage.
    const Box3 reach = grownBy(box, frame.radius);
    if (joinedBox(*limits, reach) == *limits &&
        std::ranges::equal(box.high, limits->high, std::less()))
        return true;
    const MeshBox near{narrowed(reach.low), narrowed(reach.high)};
    bool holdsGeometry =
        std::ranges::any_of(session().level().obstacles, [&](const Obstacle& obstacle) {
            const Box3 own = boxOf(solidOf(obstacle));
            return near.overlaps({narrowed(own.low), narrowed(own.high)});
        });
    state().loaded->bvh.forEachTouching(near,
                                        [&](std::uint32_t /*triangle*/) { holdsGeometry = true; });
    return holdsGeometry;
}

void OctreePage::chooseShown() {
    const OctreeFrame& frame = frameOf(built_->octree);
    std::vector<OctreeNode> branches{nodeOf(built_->octree, isolated_.value_or(frame.root()))};
    int depth = frame.depth - branches[0].cube.level;
    for (; depth < deepest_->value() && !branches.empty() && branches[0].fill == Fill::Mixed;
         ++depth) {
        const std::size_t before = shown_.size();
        std::vector<OctreeNode> below;
        for (std::size_t index = 0; index < 8 * branches.size(); ++index) {
            const Cube cube = branches[index / 8].cube.child(static_cast<int>(index % 8));
            const OctreeNode node = nodeOf(built_->octree, cube);
            if (!isInView(node)) continue;
            if (node.fill == Fill::Mixed || isWanted(node, depth + 1))
                (node.fill == Fill::Mixed ? below : shown_).push_back(node);
        }
        if (std::ssize(shown_) + std::ssize(below) > budget_->value()) {
            shown_.resize(before);
            note_->setText(tr("Drawn down to depth %1. To see deeper, allow more boxes, slice, or "
                              "draw only one branch.")
                               .arg(depth));
            break;
        }
        branches = std::move(below);
    }
    std::ranges::copy_if(branches, std::back_inserter(shown_),
                         [&](const OctreeNode& node) { return isWanted(node, depth); });
}

void OctreePage::draw() {
    const bool isSliced = stage().slice().has_value();
    std::vector<Instance> fills;
    std::vector<Instance> wires;
    for (const OctreeNode& node : shown_) {
        if (!isInUse() && node.fill == Fill::Free) continue;
        Box3 box = frameOf(built_->octree).toScene(node.cube);
        if (const auto& limits = state().loaded->scene.limits)
            box = {clampedTo(*limits, box.low), clampedTo(*limits, box.high)};
        if (isSliced || (node.fill != Fill::Free &&
                         fill_->currentIndex() != static_cast<int>(ShownFill::Free))) {
            fills.push_back(boxInstance(box, leafInk(node.fill, node.cube.level)));
        } else if (node.fill == Fill::Free) {
            wires.push_back(
                boxInstance(box, ink::withAlpha(leafInk(node.fill, node.cube.level).darker(125),
                                                40 + 30 * node.cube.level)));
        }
    }
    if (isSliced) {
        stage().showTiles(Sheet::Leaves, std::move(fills));
    } else {
        stage().showFills(Sheet::Leaves, std::move(fills), Batch::Pass::Solid);
    }
    stage().showWires(Sheet::LeafWires, std::move(wires));
}

Legend OctreePage::legend() const {
    std::map<Fill, std::set<int>> levels;
    for (const OctreeNode& node : shown_) {
        if (isInUse() || node.fill != Fill::Free) levels[node.fill].insert(node.cube.level);
    }
    Legend legend;
    for (const auto& [fill, all] : levels) {
        if (fill == Fill::Mixed || !isInUse()) {
            legend.push_back({fill == Fill::Mixed ? tr("partly blocked") : tr("blocked"),
                              leafInk(fill, *all.begin())});
            continue;
        }
        for (const int level : std::set{*all.begin(), *all.rbegin()}) {
            const QString side =
                QString::number(std::ldexp(built_->octree.voxelSize(), level), 'g', 3);
            legend.push_back(
                {(fill == Fill::Free ? tr("free, %1 wide") : tr("blocked, %1 wide")).arg(side),
                 leafInk(fill, level)});
        }
    }
    return legend;
}

VolumeChoice OctreePage::choiceOf(std::size_t node) const {
    return cubeOfNumber(node);
}

std::optional<std::size_t> OctreePage::chosenNode() const {
    const auto cube = session().chosen<Cube>();
    return cube ? std::optional(numberOfCube(*cube)) : std::nullopt;
}

std::vector<Box3> OctreePage::relatives() const {
    const auto cube = session().chosen<Cube>();
    if (!cube) return {};
    return linksOf(state().built->octree, *cube, session().level().volume.minOpening);
}

QString OctreePage::details() const {
    const auto cube = session().chosen<Cube>();
    if (!cube) return tr("Click a node, here or in the view. A double click here frames it.");
    const Octree& octree = state().built->octree;
    const OctreeFrame& frame = frameOf(octree);
    const Box3 box = frame.toScene(*cube);
    const Fill fill = nodeOf(octree, *cube).fill;
    QStringList lines{tr("%1 at depth %2").arg(fillText(fill)).arg(frame.depth - cube->level),
                      tr("From: %1").arg(pointText(box.low)), tr("To: %1").arg(pointText(box.high)),
                      tr("Side: %1").arg(costText(longestSideOf(box), 3))};
    if (fill == Fill::Free)
        lines << tr("Links: %1. Region: %2")
                     .arg(countText(relatives().size()))
                     .arg(static_cast<uint>(
                         octree.regionAt(middleOf(box)).value_or(OctreeRegion{})));
    return lines.join('\n');
}

VolumeChoice OctreePage::pick(const spatial::Ray<3>& ray, std::optional<double> hit) const {
    VolumeChoice found;
    double best = HUGE_VAL;
    for (const OctreeNode& node : shown_) {
        const Solid3 box = solidOf(frameOf(built_->octree).toScene(node.cube));
        const double enters = distanceAlong(ray, box);
        // The last that the ray enters before it is stopped, or else the first.
        if (enters == HUGE_VAL || enters > hit.value_or(HUGE_VAL) ||
            (hit ? -enters : enters) >= best)
            continue;
        best = hit ? -enters : enters;
        found = node.cube;
    }
    return found;
}

} // namespace waysmith::editor
