// Asks for the grid of a new level, or for the settings of an existing one.
#pragma once

#include <waysmith/grid/grid.hpp>

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QSpinBox;

namespace waysmith::editor {

class GridDialog final : public QDialog {
    Q_OBJECT

public:
    /// Only a new level can choose its shape and size.
    enum class Purpose : std::uint8_t { NewLevel, Settings };

    GridDialog(const Grid& grid, Purpose purpose, QWidget* parent);

    [[nodiscard]] Grid grid() const;

private:
    Grid original_;
    QComboBox* layout_;
    QSpinBox* width_;
    QSpinBox* height_;
    QComboBox* diagonals_;
    QDoubleSpinBox* cellSize_;
    double shownCellSize_ = 0;
};

} // namespace waysmith::editor
