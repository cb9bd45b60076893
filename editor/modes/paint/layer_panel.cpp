#include "modes/paint/layer_panel.hpp"

#include "document/layer_names.hpp"
#include "inspect/actions.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace waysmith::editor {

LayerPanel::LayerPanel(Workspace& workspace)
    : workspace_(workspace), opacity_(new QSlider(Qt::Horizontal)) {
    auto* rows = new QGridLayout(this);
    rows->setContentsMargins({});
    rows->setVerticalSpacing(0);
    rows->setColumnStretch(2, 1);
    for (int row = 0; std::cmp_less(row, mapLayerCount); ++row) {
        const auto layer = static_cast<MapLayer>(row);
        shows_.at(row) = makeToggle(tr("Hide %1").arg(layerName(layer)), "shown", "hidden");
        locks_.at(row) = makeToggle(tr("Lock %1").arg(layerName(layer)), "unlocked", "locked");
        rows->addWidget(shows_.at(row), row, 0);
        rows->addWidget(new QLabel(layerName(layer)), row, 1, 1, layer == MapLayer::Art ? 1 : 2);
        rows->addWidget(locks_.at(row), row, 3);
    }
    rows->addWidget(opacity_, static_cast<int>(MapLayer::Art), 2);
    opacity_->setAccessibleName(tr("Art opacity"));
    opacity_->setToolTip(tr("How strongly the art shows"));
    opacity_->setRange(0, 20);
    connect(opacity_, &QSlider::sliderPressed, this,
            [this] { workspace_.document().beginGesture(tr("Change Art")); });
    connect(opacity_, &QSlider::sliderReleased, this,
            [this] { workspace_.document().endGesture(); });
    connect(opacity_, &QSlider::valueChanged, this, [this](int steps) {
        const auto fade = [steps](Level& level) { level.art.opacity = steps / 20.0; };
        if (opacity_->isSliderDown()) {
            workspace_.document().extendGesture(fade);
        } else {
            workspace_.document().edit(tr("Change Art"), fade);
        }
    });
    connect(&workspace, &Workspace::layersChanged, this, &LayerPanel::refresh);
    connect(&workspace, &Workspace::statusChanged, this, &LayerPanel::refresh);
    refresh();
}

QToolButton* LayerPanel::makeToggle(const QString& name, const QString& whenOff,
                                    const QString& whenOn) const {
    auto* button = new QToolButton;
    button->setAccessibleName(name);
    button->setToolTip(name);
    button->setAutoRaise(true);
    button->setCheckable(true);
    button->setIcon(themedIcon(whenOff));
    connect(button, &QToolButton::toggled, button,
            [=](bool isOn) { button->setIcon(themedIcon(isOn ? whenOn : whenOff)); });
    connect(button, &QToolButton::clicked, this, &LayerPanel::adoptToggles);
    return button;
}

void LayerPanel::adoptToggles() {
    LayerSet hidden;
    LayerSet locked;
    for (std::size_t row = 0; row < mapLayerCount; ++row) {
        hidden.set(static_cast<MapLayer>(row), shows_.at(row)->isChecked());
        locked.set(static_cast<MapLayer>(row), locks_.at(row)->isChecked());
    }
    workspace_.document().setLayers(hidden, locked);
}

void LayerPanel::refresh() {
    const Document& document = workspace_.document();
    for (std::size_t row = 0; row < mapLayerCount; ++row) {
        shows_.at(row)->setChecked(document.hiddenLayers().has(static_cast<MapLayer>(row)));
        locks_.at(row)->setChecked(document.lockedLayers().has(static_cast<MapLayer>(row)));
    }
    const Level& level = document.level();
    const bool hasArt = !level.art.image.empty() || !level.import.source.empty();
    const QSignalBlocker quiet(opacity_);
    opacity_->setValue(qRound(20 * level.art.opacity));
    opacity_->setVisible(hasArt);
    opacity_->setEnabled(!document.lockedLayers().has(MapLayer::Art));
}

} // namespace waysmith::editor
