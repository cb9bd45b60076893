// The BVH over the scene's triangles, and the ray from the start to the goal stepped through it.
#pragma once

#include "inspect/controls.hpp"
#include "inspect/track.hpp"
#include "modes/volume/volume_page.hpp"

namespace waysmith::editor {

class BvhPage final : public VolumePage, public Track, public BoxTree {
    Q_OBJECT

public:
    BvhPage(VolumeSession& session, VolumeStage& stage);

    void draw() override;
    [[nodiscard]] Legend legend() const override;

    [[nodiscard]] int position() const override { return std::min(position_, last()); }
    [[nodiscard]] int last() const override { return static_cast<int>(steps_.size()); }
    void goTo(int position) override;
    /// A step ends at the next node that is visited, or the next hit.
    [[nodiscard]] int stepFrom(int position, int way) const override;
    [[nodiscard]] Timeline::Series series() const override;
    [[nodiscard]] QString words() const override;

    [[nodiscard]] std::shared_ptr<const TreeSource> rows() const override;
    [[nodiscard]] VolumeChoice choiceOf(std::size_t node) const override {
        return static_cast<BvhNode>(node);
    }
    [[nodiscard]] std::optional<std::size_t> chosenNode() const override;
    [[nodiscard]] QString details() const override;
    [[nodiscard]] VolumeChoice pick(const spatial::Ray<3>& ray,
                                    std::optional<double> hit) const override;
    /// The chosen node's children.
    [[nodiscard]] std::vector<Box3> relatives() const override;

private:
    class Rows;
    struct Tracer;
    struct Step {
        enum class Kind : std::uint8_t { Visited, Pruned, Tested, Hit };

        Kind kind = Kind::Visited;
        std::uint32_t subject = 0; ///< A node or a triangle.
        float share = 0;           ///< Of the way to the goal, for a hit.
    };

    void trace();
    [[nodiscard]] Box3 boxOfNode(std::size_t node) const;
    [[nodiscard]] std::size_t countSoFar(Step::Kind kind) const;

    QComboBox* shows_ = nullptr;
    QSpinBox* depth_ = nullptr;
    QLabel* figures_;
    std::shared_ptr<const LoadedScene> loaded_;
    std::shared_ptr<const Rows> rows_;
    std::vector<Step> steps_;
    int position_ = std::numeric_limits<int>::max();
};

} // namespace waysmith::editor
