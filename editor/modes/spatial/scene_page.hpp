// What is indexed: the level, and test objects that are scattered or loaded.
#pragma once

#include "files/level_files.hpp"
#include "inspect/controls.hpp"
#include "modes/spatial/spatial_page.hpp"

class QLabel;

namespace waysmith::editor {

class ScenePage final : public SpatialPage {
    Q_OBJECT

public:
    ScenePage(SpatialSession& session, LevelFiles& files, Camera& camera);

    [[nodiscard]] QList<QAction*> commands() const override { return commands_; }

private:
    void store();
    void scatter();
    void load();
    void refresh() override;

    LevelFiles& files_;
    Camera& camera_;
    QCheckBox* includesLevel_ = nullptr;
    QCheckBox* keepsApart_ = nullptr;
    QComboBox* part_ = nullptr;
    QComboBox* pattern_ = nullptr;
    QSpinBox* count_ = nullptr;
    QLabel* summary_;
    QAction* move_ = nullptr;
    QList<QAction*> commands_;
    std::uint32_t seed_ = 0;
    bool isFlattened_ = false;
};

} // namespace waysmith::editor
