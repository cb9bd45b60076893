// Turning sight providers on and off, and tuning them.
#pragma once

#include "modes/sight/sight_session.hpp"

#include <QWidget>

class QLabel;

namespace waysmith::editor {

class PropertyForm;
class RowTable;

class ProviderPanel final : public QWidget {
    Q_OBJECT

public:
    explicit ProviderPanel(SightSession& session);

    /// For people, from any provider's id.
    [[nodiscard]] QString nameOf(const std::string& id) const;

private:
    void refresh();

    SightSession& session_;
    std::vector<ProviderInfo> offered_;
    RowTable* table_;
    QLabel* help_;
    PropertyForm* form_;
    std::size_t chosen_ = 0;
};

} // namespace waysmith::editor
