#include "node_objects.hpp"

namespace waysmith::godot {
namespace {

using tile_maps::Outline;

std::vector<Outline> segmentsOf(const QPolygonF& ends) {
    std::vector<Outline> lines;
    for (qsizetype index = 1; index < ends.size(); index += 2)
        lines.push_back({SourceForm::Line, QPolygonF({ends[index - 1], ends[index]})});
    return lines;
}

/// All that lies behind a line, as far as any map reaches.
Outline halfPlaneOf(const Values& values) {
    constexpr double reach = 1e7;
    const QPointF normal = values.of("normal").point({0, -1});
    const QPointF foot = normal * values.of("distance").number();
    const QPointF along = QPointF(-normal.y(), normal.x()) * reach;
    return {SourceForm::Area, QPolygonF({foot - along, foot + along, foot + along - normal * reach,
                                         foot - along - normal * reach})};
}

std::vector<Outline> outlinesOf(const Resource& shape, Project& project) {
    if (shape.section == nullptr) return {};
    const Values& values = shape.section->values;
    const auto boxOf = [](QPointF size) { return QRectF(-size / 2, size / 2); };
    const double across = 2 * values.of("radius").number(10);
    if (shape.type == "RectangleShape2D")
        return {{.points = tile_maps::cornersOf(boxOf(values.of("size").point({20, 20})))}};
    if (shape.type == "CircleShape2D")
        return {{.points = tile_maps::capsuleIn(boxOf({across, across}))}};
    if (shape.type == "CapsuleShape2D")
        return {{.points = tile_maps::capsuleIn(
                     boxOf({across, std::max(across, values.of("height").number(30))}))}};
    if (shape.type == "ConvexPolygonShape2D") return {{.points = values.of("points").points()}};
    if (shape.type == "ConcavePolygonShape2D") return segmentsOf(values.of("segments").points());
    if (shape.type == "SegmentShape2D")
        return segmentsOf(QPolygonF({values.of("a").point(), values.of("b").point({0, 10})}));
    if (shape.type == "WorldBoundaryShape2D") return {halfPlaneOf(values)};
    project.warn(Project::tr("shapes of the kind %1 are left out").arg(shape.type));
    return {};
}

std::vector<Outline> outlinesOf(const Node& node, Project& project) {
    std::vector<Outline> outlines;
    if (node.type == "CollisionShape2D")
        outlines = outlinesOf(project.resourceOf(node.values.of("shape")), project);
    if (node.type == "CollisionPolygon2D") {
        Outline& outline =
            outlines.emplace_back(Outline{.points = node.values.of("polygon").points()});
        // Built of segments, it is hollow.
        if (node.values.of("build_mode").number() != 0 && !outline.points.isEmpty()) {
            outline.form = SourceForm::Line;
            outline.points << QPointF(outline.points.front());
        }
    }
    std::erase_if(outlines, [&](const Outline& outline) {
        return outline.points.size() < 2 || node.values.of("disabled").flag();
    });
    for (Outline& outline : outlines) {
        if (node.values.of("one_way_collision").flag()) outline.properties["one_way"] = "true";
    }
    return outlines;
}

/// A curve lists two handles before each of its points.
Outline lineOf(const Resource& curve) {
    Outline line{SourceForm::Line};
    const QPolygonF all = curve.section != nullptr
                              ? curve.section->values.of("_data").member("points").points()
                              : QPolygonF();
    for (qsizetype index = 2; index < all.size(); index += 3)
        line.points << all[index];
    return line;
}

void addPlaced(const Node& node, const QString& name, const char* layer, const Outline& outline,
               tile_maps::MapSheet& sheet) {
    sheet.addObject({.id = node.path.join('/').toStdString(),
                     .name = name.toStdString(),
                     .layer = layer,
                     .form = outline.form,
                     .points = outline.through(node.placing * sheet.fromPixels()).points});
}

void addMarkerOrPath(const Node& node, Project& project, tile_maps::MapSheet& sheet) {
    if (QStringList{"Marker2D", "CharacterBody2D", "RigidBody2D"}.contains(node.type))
        addPlaced(node, node.name, "Markers and moving bodies", {SourceForm::Point, QPolygonF(1)},
                  sheet);
    if (const Outline line =
            node.type == "Path2D" ? lineOf(project.resourceOf(node.values.of("curve"))) : Outline();
        line.points.size() > 1)
        addPlaced(node, node.name, "Curves", line, sheet);
}

} // namespace

void addObjectsOf(const std::vector<Node>& nodes, const std::optional<QTransform>& placing,
                  Project& project, tile_maps::MapSheet& sheet) {
    for (const Node& node : nodes) {
        if (!placing && !node.isInner) addMarkerOrPath(node, project, sheet);
        if (!node.parent) continue;
        const Node& owner = nodes[*node.parent];
        const bool isStatic = (owner.type == "StaticBody2D" || owner.type == "AnimatableBody2D") &&
                              owner.values.of("collision_layer").number(1) != 0;
        const bool isArea = owner.type == "Area2D" && !placing && !owner.isInner;
        const std::vector<Outline> outlines =
            isStatic || isArea ? outlinesOf(node, project) : std::vector<Outline>();
        if (outlines.empty()) continue;
        if (isArea) {
            addPlaced(node, owner.name, "Areas", outlines[0], sheet);
            continue;
        }
        auto shapes = shapesThrough(outlines, node.placing * placing.value_or(QTransform()) *
                                                  sheet.fromPixels());
        sheet.addObject({.id = node.path.join('/').toStdString(),
                         .layer = "Static bodies",
                         .form = shapes[0].form,
                         .points = shapes[0].points,
                         .shapes = shapes,
                         .isScenery = true});
    }
}

} // namespace waysmith::godot
