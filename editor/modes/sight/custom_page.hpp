// The custom properties of the chosen object.
#pragma once

#include "modes/sight/sight_session.hpp"

#include <QWidget>

class QTableWidget;

namespace waysmith::editor {

class CustomPage final : public QWidget {
    Q_OBJECT

public:
    explicit CustomPage(SightSession& session);

private:
    void refresh();
    void commit(int row, int column);

    SightSession& session_;
    QTableWidget* table_;
};

} // namespace waysmith::editor
