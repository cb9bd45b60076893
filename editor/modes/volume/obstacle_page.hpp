// The boxes and spheres that are placed in the air.
#pragma once

#include "inspect/property_form.hpp"
#include "inspect/row_table.hpp"
#include "modes/volume/volume_page.hpp"

namespace waysmith::editor {

class ObstaclePage final : public VolumePage {
    Q_OBJECT

public:
    ObstaclePage(VolumeSession& session, VolumeStage& stage);

    [[nodiscard]] QList<QAction*> commands() const override { return {duplicate_, delete_}; }

private:
    [[nodiscard]] std::optional<std::size_t> chosen() const;
    void refresh();
    void duplicate();
    void remove();

    RowTable* list_;
    PropertyForm* form_;
    QAction* duplicate_;
    QAction* delete_;
};

} // namespace waysmith::editor
