#include "modes/volume/source_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/controls.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/property_form.hpp"
#include "modes/volume/floor_dialog.hpp"

namespace waysmith::editor {

SourcePage::SourcePage(VolumeSession& session, VolumeStage& stage, LevelFiles& files)
    : VolumePage(session, stage, tr("Scene")),
      files_(files),
      summary_(wrappedLabel(tr("The scene"))),
      load_(makeAction(this, {tr("L&oad Mesh or Voxels…"), "open"},
                       [this] {
                           const QString file = files_.prompts().askWhatToOpen(
                               tr("Load Scene"), files_.formats().sceneFormats());
                           if (!file.isEmpty()) useScene(file);
                       })),
      reload_(makeAction(this, {tr("Reload Scene"), "restart", {Qt::CTRL | Qt::Key_R}},
                         [&session] { session.reload(); })),
      usePainted_(
          makeAction(this, {tr("Use the Painted Level"), "paint"}, [this] { useScene({}); })),
      makeGrid_(makeAction(this,
                           {tr("&Make Grid from Mesh…"),
                            "grid",
                            {},
                            tr("A paintable map of where an agent can walk")},
                           [this] { makeGrid(); })),
      nextLook_(makeAction(
          this,
          {tr("Solid, See-&through or Hidden"),
           "sight",
           {Qt::Key_X},
           tr("How the geometry is drawn")},
          [this] { look_->setCurrentIndex((look_->currentIndex() + 1) % look_->count()); })),
      liftFloor_(makeAction(this,
                            {tr("Lift Off a Floor"),
                             "floor",
                             {Qt::SHIFT | Qt::Key_X},
                             tr("Shows the floor beneath. After the last, all come back.")},
                            [&session, &stage] {
                                stage.setLiftedFloors((stage.liftedFloors() + 1) %
                                                      session.level().grid.floors.count);
                            })) {
    auto* settings = new PropertyForm(session.workspace(), tr("Change Scene"));
    settings->setWords(
        {{"scale",
          {.label = tr("Scale"), .help = tr("Multiplies the file's coordinates"), .decimals = 4}},
         {"zIsUp", {.label = tr("Z is up"), .help = tr("Otherwise y is")}},
         {"ceiling",
          {.label = tr("Ceiling"),
           .help = tr("In cells. Walls with no height reach it."),
           .lowest = tr("Automatic")}}});
    settings->setSubject([](Level& level) {
        return level.volume.scene.empty()
                   ? propertiesNamed(propertiesOf(level.volume), {"ceiling"})
                   : propertiesNamed(propertiesOf(level.volume), {"scale", "zIsUp"});
    });
    auto* form = new ControlForm;
    look_ = form->addChoice(tr("Geometry"), {tr("Solid"), tr("See-through"), tr("Hidden")});
    connect(look_, &QComboBox::currentIndexChanged, this,
            [&stage](int look) { stage.setLook(static_cast<VolumeStage::Look>(look)); });

    connect(form->addTick(tr("Names of markers and units"), true), &QCheckBox::toggled, &stage,
            &VolumeStage::setShowsNames);

    QBoxLayout* column = columnOf(this, {summary_, settings, form});
    for (QAction* action : {liftFloor_, load_, reload_, usePainted_, makeGrid_})
        column->addLayout(buttonRow({action}));
    column->addWidget(hintLabel(
        tr("Drag to orbit, with Shift or the middle button to pan, and use the wheel to zoom. The "
           "arrow keys fly; so do W, A, S, D, Q and E while the right button looks about.")));
    column->addStretch();
    connect(&session, &VolumeSession::stateChanged, this, &SourcePage::refresh);
}

void SourcePage::refresh() {
    const QString file = QString::fromStdString(session().level().volume.scene);
    liftFloor_->setEnabled(file.isEmpty() && session().level().grid.hasFloors());
    usePainted_->setEnabled(!file.isEmpty());
    makeGrid_->setEnabled(!file.isEmpty() && state().loaded);
    QStringList lines{
        file.isEmpty() ? tr("The painted level, raised. x and y are in cells, and z is the height.")
                       : QFileInfo(file).fileName()};
    if (const auto& loaded = state().loaded) {
        lines << tr("Triangles: %1. Boxes: %2")
                     .arg(countText(loaded->scene.triangles.size()),
                          countText(loaded->scene.solids.size()))
              << tr("From: %1").arg(pointText(loaded->extent.low))
              << tr("To: %1").arg(pointText(loaded->extent.high));
    }
    summary_->setText(lines.join('\n'));
}

void SourcePage::useScene(const QString& file) {
    session().workspace().document().edit(tr("Change Scene"), [&](Level& level) {
        // The ends and the resolution were those of another place.
        const VolumeSettings old = std::exchange(
            level.volume, file.isEmpty() ? VolumeSettings() : Formats::volumeNaming(file));
        level.volume.radius = old.radius;
        level.volume.isBaked = old.isBaked || !file.isEmpty();
        level.volume.unknown = old.unknown;
    });
}

void SourcePage::makeGrid() {
    const Level old = session().level();
    FloorDialog dialog(state().loaded, old.volume.zIsUp, window());
    if (dialog.exec() != QDialog::Accepted) return;
    Level level = dialog.level();
    level.volume = old.volume;
    level.obstacles = old.obstacles;
    session().workspace().add(std::move(level),
                              {QFileInfo(QString::fromStdString(old.volume.scene)).fileName()});
    session().workspace().document().markUnsaved();
    emit files_.done(tr("Made a grid. Ctrl+1 shows it in Paint mode."));
}

} // namespace waysmith::editor
