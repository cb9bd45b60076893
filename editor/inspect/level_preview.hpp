// The half of a dialog that shows the level that its settings would make.
#pragma once

#include "canvas/map_view.hpp"
#include "document/background_job.hpp"
#include "overlays/art_overlay.hpp"
#include "overlays/figure_overlay.hpp"
#include "overlays/object_overlay.hpp"

#include <waysmith/plugin/map_format.hpp>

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
    /// That of the first level that it shows.
    void startOnFloor(int floor) { firstFloor_ = floor; }
    /// With a box to hide it.
    void setArt(const SourceMap& map);
    /// For the mouse on the preview, with its settings above and its hint below.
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
    QPushButton* accept_ = nullptr;
    int firstFloor_ = 0;
    BackgroundJob job_;
};

} // namespace waysmith::editor
