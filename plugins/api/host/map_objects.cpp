#include "host/map_objects.hpp"

#include "host/map_guess.hpp"
#include "level/fields.hpp"
#include "level/object_kinds.hpp"
#include "level/object_rules.hpp"
#include "level/painting.hpp"

#include <QCoreApplication>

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

class ObjectImporter {
    Q_DECLARE_TR_FUNCTIONS(ObjectImporter)

public:
    explicit ObjectImporter(Level& level)
        : level_(level), nextId_(static_cast<std::uint32_t>(unusedObjectId(level))) {
        const std::set<std::string> imported(level.import.markers.begin(),
                                             level.import.markers.end());
        for (Marker& marker : std::exchange(level.markers, {})) {
            if (imported.contains(marker.name)) {
                earlierKeys_[marker.name] = std::move(marker.unknown);
                continue;
            }
            markerNames_.insert(marker.name);
            level.markers.push_back(std::move(marker));
        }
        level.import.markers.clear();
        for (std::size_t index = 0; index < level.objects.size(); ++index) {
            const auto found = level.objects[index].properties.find(sourceIdProperty);
            const auto* id = found != level.objects[index].properties.end()
                                 ? std::get_if<std::string>(&found->second)
                                 : nullptr;
            if (id != nullptr) earlier_.emplace(*id, index);
        }
    }

    void add(const SourceObject& source, Role role) {
        const auto isTame = [](Point point) {
            return std::abs(point.x) < 1e6 && std::abs(point.y) < 1e6;
        };
        const bool isAdded = !source.points.empty() && std::ranges::all_of(source.points, isTame) &&
                             (role == Role::Marker ? addMarker(source) : addObject(source, role));
        leftOut_ += isAdded ? 0 : 1;
    }

    void finish(QStringList& warnings) {
        std::vector<ObjectId> gone;
        gone.reserve(earlier_.size());
        for (const auto& [id, index] : earlier_)
            gone.push_back(level_.objects[index].id);
        for (const ObjectId id : gone)
            removeObject(level_, id);
        if (leftOut_ > 0)
            warnings
                << tr("objects left out for being off the map, over 128 cells wide or too many: %1")
                       .arg(leftOut_);
    }

private:
    bool addMarker(const SourceObject& source) {
        const Cell at = level_.grid.cellAt(source.form == SourceObject::Form::Line
                                               ? source.points[0]
                                               : middleOfAll(source.points));
        if (!level_.grid.contains(at) || level_.markers.size() == maxMarkers) return false;
        std::string stem = shortened(source.name.empty() ? source.type : source.name);
        if (stem.empty()) stem = "marker";
        std::string name = stem;
        while (!markerNames_.insert(name).second)
            name = stem + " " + std::to_string(2 + repeats_[stem]++);
        level_.markers.push_back({name, at, earlierKeys_[name]});
        level_.import.markers.push_back(name);
        return true;
    }

    bool addObject(const SourceObject& source, Role role) {
        const auto known = earlier_.find(shortened(source.id));
        LevelObject object = known != earlier_.end() ? level_.objects[known->second]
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
        if (known != earlier_.end()) {
            level_.objects[known->second] = std::move(object);
            earlier_.erase(known);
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
    std::set<std::string> markerNames_;
    std::map<std::string, UnknownKeys> earlierKeys_;
    std::map<std::string, int> repeats_;
    std::map<std::string, std::size_t> earlier_; ///< Those that the map has not yet shown again.
    int leftOut_ = 0;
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
        for (Point& point : object.points)
            point = point + shift;
        if (role != Role::Nothing) importer.add(object, role);
    }
    importer.finish(warnings);
}

} // namespace waysmith
