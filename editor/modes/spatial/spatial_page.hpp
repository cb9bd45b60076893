// One tab of Spatial mode's panel, with what it draws over the index.
#pragma once

#include "inspect/track.hpp"
#include "modes/spatial/index_overlay.hpp"

namespace waysmith::editor {

class SpatialPage : public QWidget {
    Q_OBJECT

public:
    void setInUse(bool inUse) {
        if (std::exchange(isInUse_, inUse) != inUse) refresh();
    }

    [[nodiscard]] virtual const Overlay* marks() const { return nullptr; }
    [[nodiscard]] virtual IndexOverlay::Nodes nodes() const {
        return IndexOverlay::Nodes::Coloured;
    }
    /// For the mode's menu.
    [[nodiscard]] virtual QList<QAction*> commands() const { return {}; }

signals:
    /// Its marks or its track's position have changed.
    void redrawn();
    /// Its track is of something else now.
    void recorded();

protected:
    SpatialPage(SpatialSession& session, const QString& title) : session_(session) {
        setWindowTitle(title);
    }

    [[nodiscard]] SpatialSession& session() const { return session_; }
    [[nodiscard]] bool isInUse() const { return isInUse_; }
    /// Called when it comes into use or goes out of it.
    virtual void refresh() {}

private:
    SpatialSession& session_;
    bool isInUse_ = false;
};

} // namespace waysmith::editor
