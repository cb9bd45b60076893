#include "host/map_objects.hpp"

#include "host/map_guess.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/level/limits.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/level/properties.hpp>
#include <waysmith/tools/authoring/painting.hpp>

#include <QCoreApplication>
#include <QCryptographicHash>

namespace waysmith {
namespace {

enum class Role : std::uint8_t { Nothing, Marker, Prop, Patrol };

Role roleOf(const SourceObject& object, const std::string& rule) {
    using Form = SourceObject::Form;
    if (rule == "markers") return Role::Marker;
    if (rule == "patrols") return Role::Patrol;
    if (rule == "props") return object.form != Form::Point ? Role::Prop : Role::Nothing;
    if (rule != "auto") return Role::Nothing;
    if (object.form != Form::Point && suggestsWall(object.type)) return Role::Prop;
    if (object.form == Form::Line) return Role::Patrol;
    return object.form == Form::Point || !object.name.empty() || !object.type.empty()
               ? Role::Marker
               : Role::Nothing;
}

Point middleOfAll(const std::vector<Point>& points) {
    const Extent extent = Figure{.corners = points}.extent();
    return (extent.low + extent.high) * 0.5;
}

/// To thousandths, which keeps the file readable.
Point tidied(Point point) {
    return {std::round(point.x * 1000) / 1000, std::round(point.y * 1000) / 1000};
}

std::string shortened(const std::string& text) {
    return QString::fromStdString(text).left(240).toUtf8().toStdString();
}

/// Of all that the import takes from an object. `shift` is from the map's positions to ones that
/// stay the same as it grows.
std::string digestOf(const SourceObject& source, Role role, Point shift) {
    QByteArray text =
        QByteArray::number(8 * static_cast<int>(role) + static_cast<int>(source.form)) +
        QByteArray::fromStdString(source.name);
    for (const Point point : source.points)
        text += ' ' + QByteArray::number(tidied(point + shift).x + 0.0, 'f', 3) + ',' +
                QByteArray::number(tidied(point + shift).y + 0.0, 'f', 3);
    for (const auto& [key, value] : source.properties)
        text += QByteArray::fromStdString('\n' + propertyText(key, value));
    return QCryptographicHash::hash(text, QCryptographicHash::Sha1).left(4).toHex().toStdString();
}

/// What has not changed in the source is left as the user has it: moved, edited or deleted.
class ObjectImporter {
    Q_DECLARE_TR_FUNCTIONS(ObjectImporter)

public:
    explicit ObjectImporter(Level& level)
        : level_(level),
          nextId_(static_cast<std::uint32_t>(unusedObjectId(level))),
          oldMarkers_(std::exchange(level.import.markers, {})),
          oldObjects_(std::exchange(level.import.objects, {})) {
        for (std::size_t index = 0; index < level.markers.size(); ++index)
            markers_[level.markers[index].name] = index;
        for (std::size_t index = 0; index < level.objects.size(); ++index) {
            if (const std::string* id = sourceIdOf(level.objects[index]))
                objects_.emplace(*id, index);
        }
    }

    void add(const SourceObject& source, Role role, const std::string& digest) {
        const bool isMarker = role == Role::Marker;
        const std::string key = isMarker ? markerNameFor(source) : shortened(source.id);
        (isMarker ? level_.import.markers : level_.import.objects)[key] = digest;
        const auto& old = isMarker ? oldMarkers_ : oldObjects_;
        if (old.contains(key) && old.at(key) == digest) return;
        const auto isTame = [](Point point) {
            return std::abs(point.x) < 1e6 && std::abs(point.y) < 1e6;
        };
        const bool isAdded = !source.points.empty() && std::ranges::all_of(source.points, isTame) &&
                             (isMarker ? addMarker(source, key) : addObject(source, role));
        if (!isAdded)
            leftOut_ << QString::fromStdString(inQuotes(source.name.empty() ? key : source.name));
    }

    void finish(QStringList& warnings) {
        std::erase_if(level_.markers, [this](const Marker& marker) {
            return oldMarkers_.contains(marker.name) &&
                   !level_.import.markers.contains(marker.name);
        });
        std::vector<ObjectId> gone;
        for (const auto& [id, index] : objects_) {
            if (oldObjects_.contains(id) && !level_.import.objects.contains(id))
                gone.push_back(level_.objects[index].id);
        }
        for (const ObjectId id : gone)
            removeObject(level_, id);
        if (leftOut_.size() > 4)
            leftOut_ = leftOut_.first(3) << tr("and %1 more").arg(leftOut_.size() - 3);
        if (!leftOut_.isEmpty())
            warnings << tr("left out for lying off the map, or passing a limit of objects: %1")
                            .arg(leftOut_.join(", "));
    }

private:
    static const std::string* sourceIdOf(const LevelObject& object) {
        const auto found = object.properties.find(sourceIdProperty);
        return found != object.properties.end() ? std::get_if<std::string>(&found->second)
                                                : nullptr;
    }

    /// Never that of one of the user's own.
    std::string markerNameFor(const SourceObject& source) {
        std::string stem = shortened(source.name.empty() ? source.type : source.name);
        if (stem.empty()) stem = "marker";
        std::string name = stem;
        while (level_.import.markers.contains(name) ||
               (markers_.contains(name) && !oldMarkers_.contains(name)))
            name = stem + " " + std::to_string(2 + repeats_[stem]++);
        return name;
    }

    bool addMarker(const SourceObject& source, const std::string& name) {
        const Cell at = level_.grid.cellAt(source.form == SourceObject::Form::Line
                                               ? source.points[0]
                                               : middleOfAll(source.points));
        if (!level_.grid.contains(at) || level_.markers.size() == maxMarkers) return false;
        (markers_.contains(name) ? level_.markers[markers_[name]]
                                 : level_.markers.emplace_back(Marker{name}))
            .at = at;
        return true;
    }

    bool addObject(const SourceObject& source, Role role) {
        const auto known = objects_.find(shortened(source.id));
        LevelObject object = known != objects_.end() ? level_.objects[known->second]
                                                     : LevelObject{.id = ObjectId{nextId_}};
        if (!(role == Role::Prop ? shapeProp(source, object) : routePatrol(source, object)) ||
            !level_.grid.contains(level_.grid.cellAt(object.at)))
            return false;
        object.name = shortened(source.name);
        object.properties[sourceIdProperty] = shortened(source.id);
        for (const auto& [key, value] : source.properties) {
            if (!key.empty() && key != sourceIdProperty &&
                object.properties.size() < maxCustomProperties)
                object.properties[shortened(key)] = shortened(value);
        }
        if (known != objects_.end()) {
            level_.objects[known->second] = std::move(object);
            return true;
        }
        if (level_.objects.size() == maxObjects) return false;
        level_.objects.push_back(std::move(object));
        ++nextId_;
        return true;
    }

    static bool shapeProp(const SourceObject& source, LevelObject& object) {
        object.at = tidied(middleOfAll(source.points));
        object.facing = 0;
        Prop prop{.form = Prop::Form::Polygon,
                  .solidity =
                      object.as<Prop>() != nullptr ? object.as<Prop>()->solidity : Solidity()};
        for (const Point point : source.points)
            prop.corners.push_back(tidied(point - object.at));
        // A line is a wall with no thickness: there and back again.
        for (std::size_t index = source.form == SourceObject::Form::Line ? prop.corners.size() - 1
                                                                         : 0;
             index-- > 0;)
            prop.corners.push_back(prop.corners[index]);
        object.body = prop;
        const auto isNear = [](Point corner) { return lengthOf(corner) <= maxObjectSize; };
        return prop.corners.size() >= 3 && prop.corners.size() <= maxPolygonCorners &&
               std::ranges::all_of(prop.corners, isNear) &&
               std::ranges::count(prop.corners, prop.corners[0]) < std::ssize(prop.corners);
    }

    bool routePatrol(const SourceObject& source, LevelObject& object) const {
        Unit unit = object.as<Unit>() != nullptr
                        ? *object.as<Unit>()
                        : Unit{.patrol = {.retraces = source.form == SourceObject::Form::Line}};
        object.at = level_.grid.centre(level_.grid.cellAt(source.points[0]));
        const std::vector<PatrolStop> old = std::exchange(unit.patrol.stops, {});
        for (const Point point : std::span(source.points).subspan(1)) {
            const Cell at = level_.grid.cellAt(point);
            const auto same = std::ranges::find(old, at, &PatrolStop::at);
            if (level_.grid.contains(at) && unit.patrol.stops.size() < maxPatrolStops)
                unit.patrol.stops.push_back(same != old.end() ? *same : PatrolStop{at});
        }
        object.body = unit;
        return true;
    }

    Level& level_;
    std::uint32_t nextId_;
    std::map<std::string, std::string> oldMarkers_;
    std::map<std::string, std::string> oldObjects_;
    /// Where those that the level had stand in its lists.
    std::map<std::string, std::size_t> markers_;
    std::map<std::string, std::size_t> objects_;
    std::map<std::string, int> repeats_;
    QStringList leftOut_;
};

} // namespace

void importObjects(const SourceMap& map, Level& level, QStringList& warnings) {
    std::map<std::string, std::string> rules;
    for (const ImportRule& rule : level.import.rules) {
        if (rule.match == ImportRule::Match::Objects) rules[rule.name] = rule.becomes;
    }
    ObjectImporter importer(level);
    const Point shift = level.grid.centre(map.origin - level.import.origin) - map.grid.centre({});
    for (SourceObject object : map.objects) {
        const Role role = roleOf(object, rules[object.layer]);
        if (role == Role::Nothing) continue;
        const std::string digest =
            digestOf(object, role, Point{} - map.grid.centre(Cell{} - map.origin));
        for (Point& point : object.points)
            point = point + shift;
        importer.add(object, role, digest);
    }
    importer.finish(warnings);
}

} // namespace waysmith
