#include "modes/volume/floor_dialog.hpp"

#include "inspect/plain_label.hpp"

#include <waysmith/tools/authoring/floor_plan.hpp>

namespace waysmith::editor {

FloorDialog::FloorDialog(std::shared_ptr<const LoadedScene> loaded, bool zIsUp, QWidget* parent)
    : QDialog(parent),
      loaded_(std::move(loaded)),
      zIsUp_(zIsUp),
      form_(new ControlForm([this] { plan(); })),
      cellSize_(form_->addNumber(tr("Cell size"), 0, 1e6, 0, 3)),
      slope_(form_->addNumber(tr("Steepest slope"), 0, 89, FloorSettings().maxSlope, 0)),
      step_(form_->addNumber(tr("Step height"), 0, 1e6, FloorSettings().stepHeight)),
      headroom_(form_->addNumber(tr("Agent height"), 0, 1e6, FloorSettings().headroom)),
      radius_(form_->addNumber(tr("Agent radius"), 0, 1e6, FloorSettings().agentRadius)),
      preview_(new LevelPreview) {
    constexpr std::size_t mostNames = 200;
    setWindowTitle(tr("Make Grid from Mesh"));
    cellSize_->setSpecialValueText(tr("Automatic"));
    slope_->setSuffix("°");
    for (QDoubleSpinBox* box : {cellSize_, step_, headroom_, radius_})
        box->setSingleStep(0.1);

    const Level blank = *Level::create({.width = 1, .height = 1});
    QStringList names;
    for (const Terrain& terrain : blank.terrains)
        names << QString::fromStdString(terrain.name);
    if (!loaded_->scene.parts.empty()) form_->addRow(headingLabel(tr("Materials and objects")));
    for (const VolumeScene::Part& part : loaded_->scene.parts) {
        if (terrains_.contains(part.name) || terrains_.size() == mostNames) continue;
        QComboBox* box = terrains_[part.name] =
            form_->addChoice(QString::fromStdString(part.name), names);
        box->setCurrentIndex(static_cast<int>(terrainSuggestedBy(blank, part.name)));
    }
    preview_->layOut(*this, form_, tr("Make Grid"));
    plan();
}

void FloorDialog::plan() {
    FloorSettings settings{zIsUp_,         cellSize_->value(), slope_->value(),
                           step_->value(), headroom_->value(), radius_->value()};
    for (const auto& [name, box] : terrains_)
        settings.terrains[name] = static_cast<TerrainId>(box->currentIndex());
    preview_->makeWithWarnings([loaded = loaded_, settings](LevelPreview::Warnings& warnings) {
        return floorPlanOf(loaded->scene, settings, &warnings);
    });
}

} // namespace waysmith::editor
