// The half of a dialog that shows the level that its settings would make.
#pragma once

#include "canvas/map_view.hpp"
#include "document/background_job.hpp"
#include "overlays/art_overlay.hpp"
#include "overlays/figure_overlay.hpp"
#include "overlays/object_overlay.hpp"

#include <waysmith/plugin/map_format.hpp>

class QBoxLayout;
class QDialog;
class QLabel;
class QPushButton;

namespace waysmith::editor {

class LevelPreview final : public QWidget {
    Q_OBJECT

public:
    LevelPreview();
    ~LevelPreview() override;

    /// Fills a dialog with the settings, this, and buttons. It can be accepted only with a level.
    void layOut(QDialog& dialog, QLayout* settings, const QString& acceptText);
    /// `work` runs on another thread, so it must own all that it reads.
    void make(std::function<Result<Level>()> work);
    using Warnings = std::vector<std::string>;
    void makeWithWarnings(std::function<Result<Level>(Warnings&)> work);
    /// Drawn over the art, and under objects. They must outlive this.
    void addOverlays(const std::vector<const Overlay*>& overlays);
    /// Called with each level that it is about to show.
    void beforeShowing(std::function<void(const Level&)> react) { react_ = std::move(react); }
    void redraw() { view_->update(); }
    /// That of the first level that it shows.
    void startOnFloor(int floor) { firstFloor_ = floor; }
    /// With a box to hide it.
    void setArt(const SourceMap& map);
    /// For the mouse on the preview, with its settings above.
    void setTool(Tool* tool, QLayout* settings);
    [[nodiscard]] const Level& level() const { return workspace_.level(); }

private:
    void show(Result<Level> level);

    Workspace workspace_;
    Camera camera_;
    ArtOverlay art_;
    FigureOverlay figures_;
    ObjectOverlay objects_;
    MapView* view_;
    QLabel* status_;
    QBoxLayout* footer_ = nullptr;
    QPushButton* accept_ = nullptr;
    int firstFloor_ = 0;
    std::function<void(const Level&)> react_;
    BackgroundJob job_;
};

} // namespace waysmith::editor
