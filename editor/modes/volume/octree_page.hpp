// The octree's settings and figures, and which of its nodes are drawn.
#pragma once

#include "inspect/controls.hpp"
#include "modes/volume/volume_page.hpp"

class QLabel;
class QSlider;

namespace waysmith::editor {

class OctreePage final : public VolumePage, public BoxTree {
    Q_OBJECT

public:
    OctreePage(VolumeSession& session, VolumeStage& stage);

    /// Out of use, it draws only what is blocked in a slice that it keeps.
    void draw() override;
    [[nodiscard]] Legend legend() const override;

    [[nodiscard]] std::shared_ptr<const TreeSource> rows() const override { return rows_; }
    [[nodiscard]] VolumeChoice choiceOf(std::size_t node) const override;
    [[nodiscard]] std::optional<std::size_t> chosenNode() const override;
    [[nodiscard]] QString details() const override;
    [[nodiscard]] VolumeChoice pick(const spatial::Ray<3>& ray,
                                    std::optional<double> hit) const override;
    /// The leaves that the chosen one is linked to.
    [[nodiscard]] std::vector<Box3> relatives() const override;

private:
    void useChanged() override { filter(); }
    void startSlice();
    void showFigures();
    void filter();
    void placeSlice();
    void chooseShown();
    [[nodiscard]] bool isInView(const OctreeNode& node) const;
    [[nodiscard]] bool isWanted(const OctreeNode& node, int depth) const;

    QLabel* figures_;
    QLabel* note_;
    QComboBox* fill_ = nullptr;
    QSpinBox* shallowest_ = nullptr;
    QSpinBox* deepest_ = nullptr;
    QSpinBox* budget_ = nullptr;
    QComboBox* sliceAxis_ = nullptr;
    QSlider* slicePlace_;
    QCheckBox* keepsSlice_ = nullptr;
    QCheckBox* isolates_ = nullptr;
    std::optional<Cube> isolated_;
    std::shared_ptr<const BuiltOctree> built_;
    std::shared_ptr<const TreeSource> rows_;
    std::vector<OctreeNode> shown_;
};

} // namespace waysmith::editor
