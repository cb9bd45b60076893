// What chests and spawn points have drawn in this run.
#pragma once

#include "files/level_files.hpp"
#include "inspect/row_table.hpp"
#include "modes/play/play_session.hpp"

namespace waysmith::editor {

class DropPage final : public QWidget {
    Q_OBJECT

public:
    DropPage(PlaySession& session, LevelFiles& files);

    [[nodiscard]] QAction* exportCommand() const { return export_; }

protected:
    void showEvent(QShowEvent* /*event*/) override { showDrops(); }

private:
    [[nodiscard]] std::span<const Drop> drops() const;
    [[nodiscard]] std::string sourceOf(const Drop& drop) const;
    [[nodiscard]] std::string csv() const;
    void showDrops();

    PlaySession& session_;
    RowTable* table_;
    QAction* export_;
};

} // namespace waysmith::editor
