#include "modes/volume/scene_surface.hpp"

#include <QPainter>
#include <QWidget>

namespace waysmith::editor {
namespace {

using Segments = std::vector<std::pair<QVector3D, QVector3D>>;

QVector3D placed(const Instance& instance, const Vertex& vertex) {
    QVector3D place;
    for (int axis = 0; axis < 3; ++axis)
        place[axis] = instance.offset.at(axis) + instance.scale.at(axis) * vertex.at(axis);
    return place;
}

/// Where the plane cuts the triangles.
Segments cutOf(const std::vector<Vertex>& corners, const Instance& instance, const Slice& slice) {
    const int axis = slice.axis;
    const auto level = static_cast<float>(slice.place);
    const auto isBelow = [&](std::size_t corner) {
        return instance.offset[axis] + instance.scale[axis] * corners[corner][axis] < level;
    };
    Segments cut;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        std::array<QVector3D, 2> ends;
        std::size_t found = 0;
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const std::size_t next = first + (edge + 1) % 3;
            if (isBelow(first + edge) == isBelow(next)) continue;
            const QVector3D from = placed(instance, corners[first + edge]);
            const QVector3D to = placed(instance, corners[next]);
            ends[found++] = from + (to - from) * ((level - from[axis]) / (to[axis] - from[axis]));
        }
        if (found == 2 && ends[0] != ends[1]) cut.emplace_back(ends[0], ends[1]);
    }
    return cut;
}

class SliceSheet final : public QWidget {
public:
    std::map<int, Batch> batches;
    SceneViewpoint viewpoint;

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), sceneBackground);
        if (!viewpoint.slice) return;
        for (const auto& [number, batch] : batches) {
            for (const Instance& instance : batch.instances) {
                if (!batch.vertices) break;
                const auto& [red, green, blue, alpha] = instance.colour;
                if (batch.isCut) {
                    paintCut(painter, batch, instance,
                             QColor::fromRgbF(red, green, blue).darker(250));
                } else {
                    paintWhole(painter, batch, instance, QColor::fromRgbF(red, green, blue, alpha));
                }
            }
        }
    }

private:
    static constexpr std::size_t manyCorners = 30'000;

    [[nodiscard]] QPointF onScreen(QVector3D place) const {
        const QVector3D clip = viewpoint.toClip.map(place);
        return {(1.0 + clip.x()) * width() / 2, (1.0 - clip.y()) * height() / 2};
    }

    [[nodiscard]] QList<QLineF> linesOf(const Segments& cut) const {
        QList<QLineF> lines;
        for (const auto& [from, to] : cut)
            lines << QLineF(onScreen(from), onScreen(to));
        return lines;
    }

    void paintCut(QPainter& painter, const Batch& batch, const Instance& instance,
                  const QColor& colour) {
        if (batch.vertices->size() < manyCorners) {
            painter.setPen(QPen(colour, 2));
            painter.drawLines(linesOf(cutOf(*batch.vertices, instance, *viewpoint.slice)));
            return;
        }
        // Only the scene is this large, and it changes far less often than what is drawn over it.
        const std::pair cutFrom(batch.vertices, *viewpoint.slice);
        const bool isNewCut = std::exchange(cutFrom_, cutFrom) != cutFrom;
        if (isNewCut) cut_ = cutOf(*batch.vertices, instance, *viewpoint.slice);
        const std::pair seenFrom(viewpoint.toClip, size());
        if (std::exchange(seenFrom_, seenFrom) != seenFrom || isNewCut) {
            picture_ = QImage(size() * devicePixelRatioF(), QImage::Format_ARGB32_Premultiplied);
            picture_.setDevicePixelRatio(devicePixelRatioF());
            picture_.fill(Qt::transparent);
            QPainter own(&picture_);
            // Qt draws lines of one pixel many times faster than wider ones.
            own.setPen(QPen(colour, cut_.size() < 3000 ? 2 : 0));
            own.drawLines(linesOf(cut_));
        }
        painter.drawImage(QPointF(), picture_);
    }

    void paintWhole(QPainter& painter, const Batch& batch, const Instance& instance,
                    const QColor& colour) const {
        const std::vector<Vertex>& corners = *batch.vertices;
        const auto at = [&](std::size_t corner) {
            return onScreen(placed(instance, corners[corner]));
        };
        if (batch.primitive == Batch::Primitive::Lines) {
            QList<QLineF> lines;
            for (std::size_t first = 0; first < corners.size(); first += 2) {
                if (const QLineF line(at(first), at(first + 1)); !line.isNull()) lines << line;
            }
            painter.setPen(QPen(colour, 1));
            painter.drawLines(lines);
            return;
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        for (std::size_t first = 0; first < corners.size(); first += 3)
            painter.drawConvexPolygon(std::array{at(first), at(first + 1), at(first + 2)}.data(),
                                      3);
    }

    std::pair<Vertices, Slice> cutFrom_;
    Segments cut_;
    std::pair<QMatrix4x4, QSize> seenFrom_;
    QImage picture_;
};

class SliceSurface final : public SceneSurface {
public:
    SliceSurface() { sheet_->setAttribute(Qt::WA_TransparentForMouseEvents); }

    [[nodiscard]] QWidget* widget() override { return sheet_; }
    void setBatch(int number, Batch batch) override {
        sheet_->batches[number] = std::move(batch);
        sheet_->update();
    }
    void setViewpoint(const SceneViewpoint& viewpoint) override {
        sheet_->viewpoint = viewpoint;
        sheet_->update();
    }

private:
    SliceSheet* sheet_ = new SliceSheet;
};

} // namespace

std::unique_ptr<SceneSurface> makeSliceSurface() {
    return std::make_unique<SliceSurface>();
}

} // namespace waysmith::editor
