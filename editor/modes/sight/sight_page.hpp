// One tab of Sight mode's panel, with what it draws on the map.
#pragma once

#include "canvas/overlay.hpp"
#include "inspect/track.hpp"
#include "modes/sight/sight_session.hpp"

#include <QWidget>

namespace waysmith::editor {

class SightPage : public QWidget {
    Q_OBJECT

public:
    /// A page works only while it is in use.
    void setInUse(bool inUse) {
        if (std::exchange(isInUse_, inUse) != inUse) useChanged();
    }

    /// Colours for the cells. They stay while the designer paints.
    [[nodiscard]] virtual const Overlay* tint() const { return nullptr; }
    /// Drawn over the objects.
    [[nodiscard]] virtual const Overlay* marks() const { return nullptr; }
    [[nodiscard]] virtual bool showsCones() const { return true; }
    /// In place of the time.
    [[nodiscard]] virtual Track* track() { return nullptr; }
    /// For the mode's menu.
    [[nodiscard]] virtual QList<QAction*> commands() const { return {}; }

signals:
    /// Its overlays or its track would answer differently now.
    void redrawn();

protected:
    SightPage(SightSession& session, const QString& title) : session_(session) {
        setWindowTitle(title);
    }

    [[nodiscard]] SightSession& session() const { return session_; }
    [[nodiscard]] bool isInUse() const { return isInUse_; }
    virtual void useChanged() = 0;

private:
    SightSession& session_;
    bool isInUse_ = false;
};

/// An overlay that is a function and a legend.
class Marks final : public Overlay {
public:
    using Paint = std::function<void(QPainter&, const Scene&)>;

    Marks(Paint paint, Legend legend) : paint_(std::move(paint)), legend_(std::move(legend)) {}

    void paint(QPainter& painter, const Scene& scene) const override { paint_(painter, scene); }
    [[nodiscard]] Legend legend(const Level& level) const override {
        return level.objects.empty() ? Legend() : legend_;
    }

private:
    Paint paint_;
    Legend legend_;
};

} // namespace waysmith::editor
