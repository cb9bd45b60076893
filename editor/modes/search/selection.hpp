// Picking cells on the map in Search mode, and showing what has been picked.
#pragma once

#include "canvas/tool.hpp"
#include "modes/search/search_session.hpp"

namespace waysmith::editor {

class SelectTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(SelectTool)

public:
    explicit SelectTool(SearchSession& session) : session_(session) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    [[nodiscard]] QString hint() const override;

private:
    SearchSession& session_;
};

/// The selected cell with its route, breakpoints, a flow's further goals, and which search it is.
class SelectionOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(SelectionOverlay)

public:
    SelectionOverlay(const SearchSession& session, const SearchOverlay& side)
        : session_(session), side_(side) {}

    void setShowsRoute(bool shows) { showsRoute_ = shows; }
    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

private:
    /// Frames the cell at which a trace parts from our search, at that step.
    void paintDifference(QPainter& painter, const Scene& scene) const;

    const SearchSession& session_;
    const SearchOverlay& side_;
    bool showsRoute_ = true;
};

} // namespace waysmith::editor
