// The properties of the selected objects, or the level's light and weather while there are none.
#pragma once

#include "inspect/property_words.hpp"
#include "modes/sight/sight_session.hpp"

#include <QWidget>

class QLabel;

namespace waysmith::editor {

class PropertyForm;

class PropertyPage final : public QWidget {
    Q_OBJECT

public:
    explicit PropertyPage(SightSession& session);

    [[nodiscard]] QAction* nightSwitch() const { return night_; }
    [[nodiscard]] QAction* resetToType() const { return reset_; }

private:
    [[nodiscard]] Properties propertiesIn(Level& level);
    void followEdit(const Level& before, Level& after) const;
    [[nodiscard]] QString note() const;
    [[nodiscard]] QString doorNote(const LevelObject& door) const;
    void showOwnValues();
    void refresh();

    SightSession& session_;
    QLabel* heading_;
    QWidget* typeRow_;
    QLabel* ownValues_;
    PropertyForm* form_;
    QLabel* note_;
    QWidget* conditions_;
    QAction* night_;
    QAction* reset_;
    Cell cell_; ///< What the form shows and takes as the chosen object's cell.
};

/// For the keys that mean something else in a unit than elsewhere.
std::map<std::string, PropertyWords, std::less<>> unitWords();

} // namespace waysmith::editor
