// Words that stay at points of the scene, and keep their size on the screen.
#pragma once

#include "modes/volume/orbit_camera.hpp"
#include "modes/volume/scene_surface.hpp"

#include <QStringList>

#include <map>

namespace waysmith::editor {

/// In pixels.
inline constexpr int badgeRadius = 10;

struct SceneLabel {
    enum class Style : std::uint8_t {
        Badge, ///< A letter on a disc. It is shown whatever it overlaps.
        Name,  ///< On a plate, above its point.
        Axis,
        Number,
    };

    Point3 at{};
    QString text{};
    Style style = Style::Name;
    QColor colour{};
};

class LabelPainter {
public:
    /// In the font and the density of `view`. A label that would cover an earlier one is left out.
    std::vector<Sprite> spritesOf(std::span<const SceneLabel> labels, const OrbitCamera& camera,
                                  const QWidget& view);
    /// The texts of those sprites.
    [[nodiscard]] const QStringList& shown() const { return shown_; }

private:
    std::map<std::tuple<QString, SceneLabel::Style, QRgb, double>, QImage> pictures_;
    QStringList shown_;
};

} // namespace waysmith::editor
