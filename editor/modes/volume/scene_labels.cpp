#include "modes/volume/scene_labels.hpp"

#include "overlays/ink.hpp"

#include <QPainter>
#include <QWidget>

namespace waysmith::editor {
namespace {

QImage pictureOfLabel(const SceneLabel& label, const QWidget& view) {
    using Style = SceneLabel::Style;
    constexpr int widestName = 130;
    const bool isBadge = label.style == Style::Badge;
    QFont font = view.font();
    font.setPixelSize(label.style == Style::Axis ? 15 : 11);
    font.setBold(isBadge || label.style == Style::Axis);
    const QFontMetrics metrics(font);
    const QString text = metrics.elidedText(label.text.simplified(), Qt::ElideRight, widestName);
    const QSize size = isBadge ? QSize(2 * badgeRadius + 2, 2 * badgeRadius + 2)
                               : QSize(metrics.horizontalAdvance(text) + 8, metrics.height() + 2);
    QImage picture(size * view.devicePixelRatioF(), QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(view.devicePixelRatioF());
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF whole({}, size);
    if (isBadge) {
        painter.setPen(QPen(ink::casing, 1.6));
        painter.setBrush(label.colour);
        painter.drawEllipse(whole.adjusted(1, 1, -1, -1));
    } else if (label.style == Style::Name) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(ink::withAlpha(view.palette().color(QPalette::Base), 215));
        painter.drawRoundedRect(whole, 3, 3);
        painter.setPen(view.palette().color(QPalette::Text));
    } else {
        painter.setPen(label.colour);
    }
    painter.setFont(font);
    painter.drawText(whole, Qt::AlignCenter, text);
    return picture;
}

} // namespace

std::vector<Sprite> LabelPainter::spritesOf(std::span<const SceneLabel> labels,
                                            const OrbitCamera& camera, const QWidget& view) {
    constexpr std::size_t mostKept = 500;
    if (pictures_.size() > mostKept) pictures_.clear();
    shown_.clear();
    std::vector<Sprite> sprites;
    std::vector<QRectF> taken;
    for (const SceneLabel& label : labels) {
        const auto middle = camera.onScreen(label.at);
        if (!middle || !QRectF({}, camera.size).contains(*middle)) continue;
        const bool isName = label.style == SceneLabel::Style::Name;
        const QColor colour = isName ? view.palette().color(QPalette::Text) : label.colour;
        QImage& picture =
            pictures_[{label.text, label.style, colour.rgba(), view.devicePixelRatioF()}];
        if (picture.isNull()) picture = pictureOfLabel(label, view);
        QRectF box({}, picture.deviceIndependentSize());
        box.moveCenter(*middle - QPointF(0, isName ? box.height() / 2 + 3 : 0));
        const auto overlaps = [&](const QRectF& other) { return other.intersects(box); };
        if (label.style != SceneLabel::Style::Badge && std::ranges::any_of(taken, overlaps))
            continue;
        taken.push_back(box);
        sprites.push_back({picture, box.topLeft()});
        shown_ << label.text;
    }
    std::ranges::reverse(sprites); // So that the first is on top.
    return sprites;
}

} // namespace waysmith::editor
