// One tab of Sight mode's panel, with what it draws on the map.
#pragma once

#include "inspect/track.hpp"
#include "modes/sight/sight_session.hpp"
#include "window/mode_page.hpp"

namespace waysmith::editor {

class SightPage : public ModePage {
public:
    /// Colours for the cells. They stay while the designer paints.
    [[nodiscard]] virtual const Overlay* tint() const { return nullptr; }
    [[nodiscard]] virtual bool showsCones() const { return true; }
    /// In place of the time.
    [[nodiscard]] virtual Track* track() { return nullptr; }

protected:
    SightPage(SightSession& session, const QString& title) : ModePage(title), session_(session) {}

    [[nodiscard]] SightSession& session() const { return session_; }

private:
    SightSession& session_;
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
