// Stepping through the shadow casting of one unit's field of view.
#pragma once

#include "modes/sight/shadow_overlay.hpp"
#include "modes/sight/sight_page.hpp"

class QCheckBox;
class QLabel;

namespace waysmith::editor {

class ShadowPage final : public SightPage, private Track {
    Q_OBJECT

public:
    explicit ShadowPage(SightSession& session);

    [[nodiscard]] const Overlay* tint() const override { return &overlay_; }
    [[nodiscard]] bool showsCones() const override { return false; }
    [[nodiscard]] Track* track() override { return this; }

private:
    void useChanged() override { cast(); }
    void cast();
    void showStep();

    [[nodiscard]] int position() const override { return std::min(position_, last()); }
    [[nodiscard]] int last() const override;
    void goTo(int position) override;
    [[nodiscard]] int stepFrom(int position, int way) const override;
    [[nodiscard]] Timeline::Series series() const override;
    /// Where each sector is done.
    [[nodiscard]] std::vector<int> stops() const override;
    [[nodiscard]] QString words() const override;

    QLabel* heading_;
    QCheckBox* inCone_;
    QLabel* result_;
    ShadowOverlay overlay_;
    std::shared_ptr<const CastRecord> record_;
    int position_ = std::numeric_limits<int>::max(); ///< It stays at the end of any cast.
};

} // namespace waysmith::editor
