// Asks what a map's layers, tiles, properties and objects become, and shows the result and why.
#pragma once

#include "host/import/map_cells.hpp"
#include "importing/rule_form.hpp"
#include "importing/tile_tool.hpp"
#include "inspect/level_preview.hpp"
#include "overlays/marked_cells.hpp"

#include <QDialog>

class QListWidget;
class QMenu;

namespace waysmith::editor {

class ImportDialog final : public QDialog {
    Q_OBJECT

public:
    /// What `exec` returns when a missing file was located, so that the map is to be read again.
    static constexpr int located = 2;

    /// `level` has the link to the map, with the rules to start from. It is a new one, or the open
    /// one if its mapping is being changed.
    ImportDialog(std::shared_ptr<const SourceMap> map, Level level, QWidget* parent);

    ~ImportDialog() override { delete preview_; } // It uses the tool and the overlays.

    /// With the choices that were made, and not yet imported by them.
    [[nodiscard]] const Level& level() const { return level_; }
    /// Whether the choices about tiles are for every map with their tilesets.
    [[nodiscard]] bool shares() const { return shares_ != nullptr && shares_->isChecked(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Outcome {
        ImportReasons reasons{};
        QStringList warnings{};
        Shape blocked{};
    };

    void addMissingFiles(ControlForm& form);
    void addSettings(ControlForm& form);
    void addTileTool();
    void addCellPanel();
    void addTerrain();
    void listBrushes();

    void choose(const ImportRule& rule, bool isTakenBack = false);
    void undoChoice();
    void mendTile();
    void dropRule();
    void fillSidesMenu(QMenu& menu);

    void preview();
    void show(const Level& made);
    void explain(const Level& made);

    std::shared_ptr<const SourceMap> map_;
    Level level_;
    std::vector<std::vector<ImportRule>> earlierRules_; ///< As they were before each choice.
    TileTool tool_;
    MarkedCells blocked_;
    MarkedCells pointedAt_;
    std::optional<Cell> cell_;
    std::shared_ptr<Outcome> coming_;
    std::shared_ptr<const Outcome> shown_;

    LevelPreview* preview_;
    RuleForm* rules_ = nullptr;
    QCheckBox* shares_ = nullptr;
    QComboBox* brush_ = nullptr;
    QLabel* why_ = nullptr;
    QPushButton* mend_ = nullptr;
    QPushButton* drop_ = nullptr;
    QPushButton* sides_ = nullptr;
    QListWidget* notes_ = nullptr;
};

} // namespace waysmith::editor
