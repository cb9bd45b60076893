// A shadow cast, as far as it has got: the cells so far, the beam, the corners and the shadows'
// edges.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/tools/explain/cast_record.hpp>

#include <QCoreApplication>

namespace waysmith::editor {

class ShadowOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(ShadowOverlay)

public:
    /// After `position` steps. One past the last step is the finished field of view.
    void show(std::shared_ptr<const CastRecord> record, std::size_t position, const Grid& grid);

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] const Tint* tint(const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

private:
    std::shared_ptr<const CastRecord> record_;
    std::size_t position_ = 0;
    Tint tint_;
};

} // namespace waysmith::editor
