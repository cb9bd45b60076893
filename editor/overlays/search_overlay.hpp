// A search at one step: open, closed and current cells, parent arrows, and g, h and f.
#pragma once

#include "canvas/overlay.hpp"
#include "overlays/watched_search.hpp"

#include <QCoreApplication>
#include <QHash>
#include <QStaticText>

namespace waysmith::editor {

class SearchOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(SearchOverlay)

public:
    explicit SearchOverlay(const WatchedSearch& search) : search_(search) {}

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] const Tint* tint() const override { return search_.tint(); }
    [[nodiscard]] bool writesInCells(const Viewport& viewport) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

private:
    struct Reached {
        Cell cell;
        Visit visit;
    };

    [[nodiscard]] std::vector<Reached> reachedInView(const Scene& scene) const;
    static void paintArrows(QPainter& painter, const Scene& scene, std::span<const Reached> cells);
    void paintNumbers(QPainter& painter, const Scene& scene, std::span<const Reached> cells) const;

    const WatchedSearch& search_;
    /// Laying out text costs more than drawing it, and most of it is the same next frame.
    mutable QHash<QString, QStaticText> laidOut_;
    mutable int laidOutSize_ = 0;
};

} // namespace waysmith::editor
