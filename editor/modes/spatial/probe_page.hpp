// Stepping through a query: the nodes that it visits and prunes, and the objects that it tests.
#pragma once

#include "inspect/controls.hpp"
#include "inspect/row_table.hpp"
#include "modes/spatial/spatial_page.hpp"

namespace waysmith::editor {

class ProbePage final : public SpatialPage, public Track, private Overlay {
    Q_OBJECT

public:
    explicit ProbePage(SpatialSession& session);

    [[nodiscard]] const Overlay* marks() const override { return this; }
    [[nodiscard]] IndexOverlay::Nodes nodes() const override;

    [[nodiscard]] int position() const override { return std::min(position_, last()); }
    [[nodiscard]] int last() const override;
    void goTo(int position) override;
    /// A step ends at the next node or exact test.
    [[nodiscard]] int stepFrom(int position, int way) const override;
    [[nodiscard]] Timeline::Series series() const override;
    /// The hits.
    [[nodiscard]] std::vector<int> stops() const override;
    [[nodiscard]] QString words() const override;

private:
    void store();
    void refresh() override;
    void showTally();
    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

    ControlForm* form_;
    QComboBox* kind_;
    QSpinBox* angle_;
    QSpinBox* count_;
    QSpinBox* layer_;
    RowTable* tally_;
    RowTable* answer_;
    int position_ = std::numeric_limits<int>::max(); ///< It stays at the end of any query.
};

} // namespace waysmith::editor
