// Stepping through the building of the index, with what each step chose among.
#pragma once

#include "inspect/row_table.hpp"
#include "modes/spatial/spatial_page.hpp"

class QLabel;

namespace waysmith::editor {

class BuildPage final : public SpatialPage, public Track, private Overlay {
    Q_OBJECT

public:
    explicit BuildPage(SpatialSession& session);

    [[nodiscard]] const Overlay* marks() const override { return this; }
    [[nodiscard]] IndexOverlay::Nodes nodes() const override;

    [[nodiscard]] int position() const override { return std::min(position_, last()); }
    [[nodiscard]] int last() const override;
    void goTo(int position) override;
    [[nodiscard]] Timeline::Series series() const override;
    [[nodiscard]] QString words() const override;

private:
    struct Record;

    void refresh() override;
    void showStep();
    /// Null before the first and after the last.
    [[nodiscard]] const spatial::BuildStep<2>* step() const;
    void paint(QPainter& painter, const Scene& scene) const override;
    void paintCandidates(QPainter& painter, const Scene& scene) const;
    [[nodiscard]] Legend legend(const Level& level) const override;

    QLabel* method_;
    RowTable* table_;
    std::shared_ptr<const Record> record_;
    std::vector<spatial::BuildStep<2>::Candidate>
        candidates_; ///< Of this step, the cheapest first.
    std::optional<int> pointedAt_;
    std::vector<spatial::MappedNode> grown_; ///< A dynamic tree as it is at this step.
    int position_ = 1;
    BackgroundJob job_;
};

} // namespace waysmith::editor
