#include "modes/volume/scene_surface.hpp"

#include <QPainter>
#include <QWidget>

namespace waysmith::editor {
namespace {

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
                if (batch.vertices) paintInstance(painter, batch, instance);
            }
        }
    }

private:
    [[nodiscard]] QPointF onScreen(QVector3D place) const {
        const QVector3D clip = viewpoint.toClip.map(place);
        return {(1.0 + clip.x()) * width() / 2, (1.0 - clip.y()) * height() / 2};
    }

    void paintInstance(QPainter& painter, const Batch& batch, const Instance& instance) const {
        const auto& [red, green, blue, alpha] = instance.colour;
        const std::size_t corners = batch.primitive == Batch::Primitive::Lines ? 2 : 3;
        const QColor colour = QColor::fromRgbF(red, green, blue, batch.isCut ? 1 : alpha);
        const int axis = viewpoint.slice->axis;
        const auto level = static_cast<float>(viewpoint.slice->place);
        const auto placed = [&](std::size_t vertex) {
            QVector3D place;
            for (int each = 0; each < 3; ++each)
                place[each] = instance.offset.at(each) +
                              instance.scale.at(each) * (*batch.vertices)[vertex].at(each);
            return place;
        };
        QList<QLineF> lines;
        for (std::size_t first = 0; first < batch.vertices->size(); first += corners) {
            QPolygonF points;
            for (std::size_t corner = 0; corner < corners; ++corner) {
                const QVector3D from = placed(first + corner);
                const QVector3D to = batch.isCut ? placed(first + (corner + 1) % 3) : from;
                if (!batch.isCut) points << onScreen(from);
                if ((from[axis] < level) != (to[axis] < level))
                    points << onScreen(from + (to - from) *
                                                  ((level - from[axis]) / (to[axis] - from[axis])));
            }
            if (points.size() == 2 && points[0] != points[1]) lines << QLineF(points[0], points[1]);
            if (points.size() < 3) continue;
            painter.setPen(Qt::NoPen);
            painter.setBrush(colour);
            painter.drawConvexPolygon(points);
        }
        painter.setPen(batch.isCut ? QPen(colour.darker(250), 2) : QPen(colour, 1));
        painter.drawLines(lines);
    }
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
