// A box for each of a map's layers, properties and tiles, which says what it becomes.
#pragma once

#include "inspect/controls.hpp"

#include <waysmith/plugin/map_format.hpp>

namespace waysmith::editor {

/// The text of a box's item, and the terrain or effect that it stands for.
using RuleChoices = std::vector<std::pair<QString, ImportRule>>;

/// Each terrain, and what else a tile can be.
RuleChoices choicesOf(const Level& level);

/// Gives each item in brackets a tooltip that says what it does.
void explainChoices(QComboBox& box);

class RuleForm final : public QObject {
    Q_OBJECT

public:
    /// It adds its rows to the form, which takes it.
    RuleForm(const SourceMap& map, ControlForm& form);

    /// Shows the level's rules. A box with no chosen rule names the guess in its first item.
    void show(const Level& level);

signals:
    /// With `isTakenBack`, the rule only names what is to be guessed again.
    void chosen(const waysmith::ImportRule& rule, bool isTakenBack);

private:
    struct Row {
        ImportRule::Match match;
        std::string name;
        QComboBox* box;
        QString none;          ///< The first item, when nothing is guessed.
        RuleChoices choices{}; ///< None for those of `choicesOf`.
        QIcon icon{};
    };

    Row& addRow(ImportRule::Match match, const std::string& name, const QString& label,
                const QString& none);
    void addLayers();
    void addProperties();
    void addObjects();
    void addTiles();
    void show(const Row& row, const ImportRule* rule) const;

    const SourceMap& map_;
    ControlForm& form_;
    std::vector<Row> rows_;
    RuleChoices choices_;
};

} // namespace waysmith::editor
