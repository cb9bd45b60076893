// The fog of a team, a unit or everyone, at the time on the timeline.
#pragma once

#include "canvas/map_view.hpp"
#include "files/level_files.hpp"
#include "modes/sight/sight_page.hpp"
#include "overlays/sight_tints.hpp"

class QComboBox;
class QLabel;

namespace waysmith::editor {

class ProviderPanel;

class FogPage final : public SightPage {
    Q_OBJECT

public:
    FogPage(SightSession& session, const MapView& view, LevelFiles& files);

    [[nodiscard]] const Overlay* tint() const override { return &tint_; }
    [[nodiscard]] const Overlay* marks() const override { return &marks_; }
    [[nodiscard]] bool showsCones() const override { return false; }
    [[nodiscard]] QList<QAction*> commands() const override { return {save_, load_, forget_}; }

private:
    struct Snapshot {
        std::shared_ptr<const Fog> fog{};
        Tint tint{};
        std::array<std::size_t, 4> counts{}; ///< For each state but `Unknown`.
        Cell scout{};
        std::optional<Cell> unexplored{};
    };

    void useChanged() override { restart(); }
    void listOwners();
    [[nodiscard]] std::vector<FogOwner> chosenOwners() const;
    /// One of the owners' units: the chosen one if it can.
    [[nodiscard]] const LevelObject* scout() const;
    void restart();
    void request();
    void showSnapshot();
    void showHovered();
    void save();
    void load();

    const MapView& view_;
    LevelFiles& files_;
    QComboBox* owner_;
    QLabel* summary_;
    QLabel* hovered_;
    ProviderPanel* providers_;
    QAction* save_;
    QAction* load_;
    QAction* forget_;
    TintOverlay tint_;
    Marks marks_;

    std::vector<FogOwner> listed_; ///< The box's items, but for its last, which is everyone.
    std::shared_ptr<const Fog> remembered_;
    std::shared_ptr<FogReplay> replay_;
    std::optional<std::pair<int, ObjectId>> asked_; ///< The frame and the scout.
    Snapshot snapshot_;
    EditedWorld world_; ///< Only the job touches it.
    BackgroundJob job_;
};

} // namespace waysmith::editor
