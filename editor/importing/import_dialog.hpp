// Asks what a map's layers, tiles, properties and objects become, and shows the result.
#pragma once

#include "host/formats.hpp"
#include "importing/tile_tool.hpp"
#include "inspect/controls.hpp"
#include "inspect/level_preview.hpp"

#include <QDialog>

namespace waysmith::editor {

class ImportDialog final : public QDialog {
    Q_OBJECT

public:
    /// `level` has the link to the map, with the rules to start from. It is a new one, or the open
    /// one if its mapping is being changed.
    ImportDialog(std::shared_ptr<const SourceMap> map, Level level, QWidget* parent);

    ~ImportDialog() override { delete preview_; } // It uses the tool.

    /// After it has been accepted.
    [[nodiscard]] const std::vector<ImportRule>& rules() const { return level_.import.rules; }

private:
    using Choices = std::vector<std::pair<QString, std::string>>;
    struct Row {
        ImportRule::Match match;
        std::string name;
        QComboBox* box;
    };

    /// The first choice is to have no rule.
    QComboBox* addRule(ImportRule::Match match, const std::string& name, const QString& label,
                       const QString& none, const Choices& choices);
    void addHeading(const QString& text);
    void addLayers();
    void addProperties();
    void addTiles();
    void addObjects();
    void addTileTool();
    /// Without a terrain, the tile loses its own rule.
    void mapTile(const std::string& tile, const std::optional<std::string>& terrain);
    void preview();

    std::shared_ptr<const SourceMap> map_;
    Level level_;
    TileTool tool_;
    Choices terrains_;
    ControlForm* form_;
    LevelPreview* preview_;
    std::vector<Row> rows_;
};

/// These two are null if the user gives up.
std::unique_ptr<Result<SourceMap>> readWithProgress(const Formats& formats, const QString& path,
                                                    const std::string& level, bool withArt,
                                                    QWidget* window);
/// Asks which level and which mapping.
std::unique_ptr<Result<ImportedLevel>> importWithDialog(const Formats& formats, const QString& path,
                                                        QWidget* window);

} // namespace waysmith::editor
