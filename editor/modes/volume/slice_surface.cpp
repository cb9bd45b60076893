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

/// Each one's place along the axis, and its first corner.
using FacesByDepth = std::vector<std::pair<float, std::size_t>>;

/// The triangles under the plane that are not seen edge on, the farthest first. None if they are
/// too many to draw at once.
FacesByDepth facesBehind(const std::vector<Vertex>& corners, const Slice& slice) {
    constexpr std::size_t mostFaces = 30'000;
    FacesByDepth faces;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const auto at = [&](std::size_t corner) { return placed({}, corners[first + corner]); };
        const float nearest = std::max({at(0)[slice.axis], at(1)[slice.axis], at(2)[slice.axis]});
        if (nearest < slice.place &&
            QVector3D::crossProduct(at(1) - at(0), at(2) - at(0))[slice.axis] != 0)
            faces.emplace_back(nearest, first);
        if (faces.size() > mostFaces) return {};
    }
    std::ranges::sort(faces);
    return faces;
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

QColor colourOfInstance(const Instance& instance, float brightness = 1) {
    const auto& [red, green, blue, alpha] = instance.colour;
    return QColor::fromRgbF(red * brightness, green * brightness, blue * brightness, alpha);
}

class SliceSheet final : public QWidget {
public:
    std::map<int, Batch> batches;
    SceneViewpoint viewpoint;

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), viewpoint.background);
        if (!viewpoint.slice) return;
        for (const auto& [number, batch] : batches) {
            if (batch.isEmpty()) continue;
            painter.setRenderHint(QPainter::Antialiasing,
                                  batch.primitive == Batch::Primitive::Strokes);
            for (const Instance& instance : batch.instances)
                paint(painter, batch, instance);
        }
        for (const Sprite& sprite : viewpoint.sprites)
            painter.drawImage(sprite.topLeft, sprite.picture);
    }

private:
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

    void paint(QPainter& painter, const Batch& batch, const Instance& instance) {
        const QColor colour = colourOfInstance(instance);
        const QLineF across(onScreen(placed(instance, {})), onScreen(placed(instance, {1, 1, 1})));
        if (batch.primitive == Batch::Primitive::Strokes) {
            painter.setPen(QPen(colour, instance.width, Qt::SolidLine, Qt::RoundCap));
            painter.drawLine(across);
        } else if (batch.primitive == Batch::Primitive::Boxes) {
            const QRectF box = QRectF(across.p1(), across.p2()).normalized();
            painter.setBrush(colourOfInstance(instance, viewpoint.brightness));
            painter.setPen(box.width() < 4 ? QPen(Qt::NoPen)
                                           : QPen(painter.brush().color().darker(150), 0));
            painter.drawRect(box);
        } else if (batch.kept == Batch::Kept::All) {
            paintWhole(painter, batch, instance, colour);
        } else if (batch.kept == Batch::Kept::Below && batch.colours) {
            paintModel(painter, batch);
        } else if (batch.kept == Batch::Kept::Below &&
                   batch.primitive == Batch::Primitive::Triangles) {
            painter.setPen(QPen(colour, 2));
            painter.drawLines(linesOf(cutOf(*batch.vertices, instance, *viewpoint.slice)));
        }
    }

    /// The model changes far less often than what is drawn over it, so its picture is kept.
    void paintModel(QPainter& painter, const Batch& batch) {
        const std::pair cutFrom(batch.vertices, *viewpoint.slice);
        const bool isNewCut = std::exchange(cutFrom_, cutFrom) != cutFrom;
        if (isNewCut) {
            cut_ = cutOf(*batch.vertices, {}, *viewpoint.slice);
            behind_ = facesBehind(*batch.vertices, *viewpoint.slice);
        }
        const std::tuple seenFrom(viewpoint.toClip, size(), viewpoint.brightness);
        if (std::exchange(seenFrom_, seenFrom) != seenFrom || isNewCut) {
            picture_ = QImage(size() * devicePixelRatioF(), QImage::Format_ARGB32_Premultiplied);
            picture_.setDevicePixelRatio(devicePixelRatioF());
            picture_.fill(Qt::transparent);
            QPainter own(&picture_);
            own.setPen(Qt::NoPen);
            for (const auto& [depth, first] : behind_) {
                const auto at = [&, first = first](std::size_t corner) {
                    return onScreen(placed({}, (*batch.vertices)[first + corner]));
                };
                own.setBrush(
                    QColor((*batch.colours)[first]).darker(qRound(100 / viewpoint.brightness)));
                own.drawConvexPolygon(std::array{at(0), at(1), at(2)}.data(), 3);
            }
            // Qt draws lines of one pixel many times faster than wider ones.
            own.setPen(
                QPen(palette().color(QPalette::PlaceholderText), cut_.size() < 3000 ? 2 : 0));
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
    FacesByDepth behind_;
    std::tuple<QMatrix4x4, QSize, float> seenFrom_;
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
