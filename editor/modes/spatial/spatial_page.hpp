// One tab of Spatial mode's panel, with what it draws over the index.
#pragma once

#include "inspect/track.hpp"
#include "modes/spatial/index_overlay.hpp"
#include "window/mode_page.hpp"

#include <QEvent>

namespace waysmith::editor {

class SpatialPage : public ModePage {
    Q_OBJECT

public:
    [[nodiscard]] virtual IndexOverlay::Nodes nodes() const {
        return IndexOverlay::Nodes::Coloured;
    }

signals:
    /// Its track is of something else now.
    void recorded();

protected:
    SpatialPage(SpatialSession& session, const QString& title)
        : ModePage(title), session_(session) {}

    [[nodiscard]] SpatialSession& session() const { return session_; }
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::PaletteChange && isInUse()) emit redrawn();
    }
    void useChanged() final { refresh(); }
    virtual void refresh() = 0;

private:
    SpatialSession& session_;
};

} // namespace waysmith::editor
