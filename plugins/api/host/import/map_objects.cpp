#include "host/import/map_objects.hpp"

#include "host/import/map_words.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/level/limits.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/level/properties.hpp>
#include <waysmith/tools/authoring/painting.hpp>

#include <QCoreApplication>
#include <QCryptographicHash>

namespace waysmith {
namespace {

enum class Role : std::uint8_t { Nothing, Marker, Prop, Patrol, Area };

Role roleOf(const SourceObject& object, const std::string& rule) {
    using Form = SourceObject::Form;
    if (object.isScenery) return Role::Nothing;
    if (rule == "markers") return Role::Marker;
    if (rule == "patrols") return Role::Patrol;
    if (rule == "props") return object.form != Form::Point ? Role::Prop : Role::Nothing;
    if (rule != "auto") return Role::Nothing;
    if (object.form == Form::Point) return Role::Marker;
    if (object.shapes.empty() && Words(object.type).last().has("obstacle")) return Role::Prop;
    if (object.form == Form::Line ||
        (object.tile == 0 && Words(object.name + ' ' + object.type).has("patrol")))
        return Role::Patrol;
    return object.name.empty() && object.type.empty() ? Role::Nothing : Role::Marker;
}

/// Something solid that is worth finding, such as a chest, keeps its marker.
Role roleOfSolid(const SourceObject& object, const ImportRule& rule, Role usual) {
    const bool isOnlyAWall = rule.match == ImportRule::Match::Layer ||
                             Words(object.name).speakOfWalls() || Words(object.type).speakOfWalls();
    return usual == Role::Marker && !isOnlyAWall ? usual : Role::Nothing;
}

/// The higher, the surer. 0 if it is not.
int startRankOf(const SourceObject& object) {
    int rank = 0;
    for (const std::string* text : {&object.name, &object.type}) {
        if (text->empty()) continue;
        const Words words(*text);
        if (words.is("((player|hero|level) ?)?start ?(point|pos|position)?|(player|hero) "
                     "?spawn(er| ?point)?|(start|spawn) (player|hero)"))
            return 3;
        if (words.is("player|hero")) rank = 2;
        if (words.is("spawn ?(point)?")) rank = std::max(rank, 1);
    }
    return object.isScenery ? 0 : rank;
}

/// Larger than the cell that its marker stands for.
bool isAnArea(const SourceObject& object) {
    if (object.form != SourceForm::Area || object.tile != 0 || object.points.size() < 3 ||
        isPlayersStart(object))
        return false;
    double twice = cross(object.points.back(), object.points.front());
    for (std::size_t index = 1; index < object.points.size(); ++index)
        twice += cross(object.points[index - 1], object.points[index]);
    return std::abs(twice) > 3.001;
}

Point middleOfAll(const std::vector<Point>& points) {
    const Extent extent = Figure{.corners = points}.extent();
    return (extent.low + extent.high) * 0.5;
}

bool fitsAProp(const SourceObject& object, double scale) {
    if (object.form != SourceForm::Area || object.points.size() < 3 ||
        object.points.size() > maxPolygonCorners)
        return false;
    const Point middle = middleOfAll(object.points);
    return std::ranges::all_of(object.points, [&](Point corner) {
        return distanceBetween(corner, middle) * scale < maxObjectSize - 0.01;
    });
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
        if (!isAdded) leftOut_.push_back(source.name.empty() ? key : source.name);
    }

    /// Unless the user or the source has a marker of that name.
    void addStart(SourceObject source, const std::string& digest, QStringList& warnings) {
        const auto isStart = [](const auto& entry) {
            return equalsIgnoringCase(entry.first, "start");
        };
        if (std::ranges::any_of(level_.import.markers, isStart) ||
            (std::ranges::any_of(markers_, isStart) && !oldMarkers_.contains("start")))
            return;
        warnings << tr("guessed to be the start by its name: %1")
                        .arg(someOf({source.name.empty() ? source.type : source.name}));
        source.name = "start";
        add(source, Role::Marker, digest);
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
        if (!leftOut_.empty())
            warnings << tr("left out for lying off the map, or passing a limit of objects: %1")
                            .arg(someOf(leftOut_));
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

    static decltype(LevelObject::body) bodyFor(const SourceObject& source, Role role) {
        const bool isOpenLine =
            source.form == SourceForm::Line && source.points.front() != source.points.back();
        if (role == Role::Patrol) return Unit{.patrol = {.retraces = isOpenLine}};
        return Prop{.solidity = {role == Role::Prop, role == Role::Prop}};
    }

    bool addObject(const SourceObject& source, Role role) {
        const auto known = objects_.find(shortened(source.id));
        LevelObject object = known != objects_.end() ? level_.objects[known->second]
                                                     : LevelObject{.id = ObjectId{nextId_},
                                                                   .body = bodyFor(source, role)};
        if (!(role == Role::Patrol ? routePatrol(source, object)
                                   : shapeProp(source, role, object)) ||
            !level_.grid.contains(level_.grid.cellAt(object.at)))
            return false;
        object.name =
            shortened(source.name.empty() && role == Role::Area ? source.type : source.name);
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

    static bool shapeProp(const SourceObject& source, Role role, LevelObject& object) {
        if (!fitsAProp(source, 1)) return false;
        if (object.as<Prop>() == nullptr) object.body = bodyFor(source, role);
        object.at = tidied(middleOfAll(source.points));
        object.facing = 0;
        Prop prop{.form = Prop::Form::Polygon, .solidity = object.as<Prop>()->solidity};
        for (const Point point : source.points)
            prop.corners.push_back(tidied(point - object.at));
        object.body = prop;
        return std::ranges::count(prop.corners, prop.corners[0]) < std::ssize(prop.corners);
    }

    bool routePatrol(const SourceObject& source, LevelObject& object) const {
        if (object.as<Unit>() == nullptr) object.body = bodyFor(source, Role::Patrol);
        Unit unit = *object.as<Unit>();
        object.at = level_.grid.centre(level_.grid.cellAt(source.points[0]));
        const std::vector<PatrolStop> old = std::exchange(unit.patrol.stops, {});
        for (const Point point : std::span(source.points).subspan(1)) {
            const Cell at = level_.grid.cellAt(point);
            const auto same = std::ranges::find(old, at, &PatrolStop::at);
            if (level_.grid.contains(at) && unit.patrol.stops.size() < maxPatrolStops)
                unit.patrol.stops.push_back(same != old.end() ? *same : PatrolStop{at});
        }
        // It comes home by itself.
        if (source.points.front() == source.points.back() && !unit.patrol.stops.empty())
            unit.patrol.stops.pop_back();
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
    std::vector<std::string> leftOut_;
};

/// The one object that is surest to be where the player begins, or null.
const SourceObject* startAmong(const SourceMap& map, std::map<std::string, std::string>& rules) {
    const SourceObject* start = nullptr;
    int best = 0;
    for (const SourceObject& object : map.objects) {
        const std::string& rule = rules[object.layer];
        const int rank = rule == "auto" || rule == "markers" ? startRankOf(object) : 0;
        // Several spawn points are likelier those of monsters.
        if (rank == 1 && best == 1) start = nullptr;
        if (rank > best) std::tie(start, best) = std::pair(&object, rank);
    }
    return start;
}

/// What was guessed or left out.
struct ObjectTally {
    Q_DECLARE_TR_FUNCTIONS(ObjectTally)

public:
    std::size_t lines = 0;
    std::size_t unnamed = 0;

    void addTo(QStringList& warnings) const {
        if (lines > 0)
            warnings << counted(lines, tr("1 line is guessed to be a guard's patrol"),
                                tr("%1 lines are guessed to be guards' patrols"));
        if (unnamed > 0)
            warnings << counted(
                unnamed, tr("1 object with no name or class is left out, and blocks nothing"),
                tr("%1 objects with no name or class are left out, and block nothing"));
    }
};

} // namespace

std::map<std::string, std::string> objectRulesOf(const Level& level) {
    std::map<std::string, std::string> rules;
    for (const ImportRule& rule : level.import.rules) {
        if (rule.match == ImportRule::Match::Objects && rule.effect != ImportRule::Effect::None)
            rules[rule.name] = rule.becomes;
    }
    return rules;
}

bool isPlayersStart(const SourceObject& object) {
    return startRankOf(object) > 1;
}

std::vector<bool> wallsInPlaceOfProps(const SourceMap& map, const Level& level) {
    auto rules = objectRulesOf(level);
    std::vector<bool> walls;
    for (const SourceObject& object : map.objects) {
        const std::string& rule = rules[object.layer];
        const Role role = roleOf(object, rule);
        const bool isUnruledWall =
            rule == "auto" && !level.import.guesses && Words(object.type).speakOfWalls();
        walls.push_back(role == Role::Prop
                            ? !fitsAProp(object, level.import.subdivision) ||
                                  !map.grid.contains(map.grid.cellAt(middleOfAll(object.points)))
                            : isUnruledWall);
    }
    return walls;
}

void importObjects(const SourceMap& map, const std::vector<const ImportRule*>& wallRules,
                   Level& level, QStringList& warnings) {
    auto rules = objectRulesOf(level);
    ObjectImporter importer(level);
    const int parts = level.import.subdivision;
    const Point shift =
        level.grid.centre(Cell{map.origin.x * parts, map.origin.y * parts} - level.import.origin) -
        map.grid.centre({});
    const auto placed = [&](SourceObject object) {
        for (Point& point : object.points)
            point = point * parts + shift;
        return object;
    };
    const Point anchor = Point{} - map.grid.centre(Cell{} - map.origin);
    ObjectTally tally;
    for (std::size_t index = 0; index < map.objects.size(); ++index) {
        const SourceObject& object = map.objects[index];
        const bool isAuto = rules[object.layer] == "auto";
        Role role = roleOf(object, rules[object.layer]);
        if (wallRules[index] != nullptr) {
            role = roleOfSolid(object, *wallRules[index], role);
        } else if (isAuto && !object.isScenery) {
            tally.lines += role == Role::Patrol ? 1 : 0;
            tally.unnamed += role == Role::Nothing ? 1 : 0;
        }
        if (role != Role::Nothing)
            importer.add(placed(object), role, digestOf(object, role, anchor));
        if (isAuto && role == Role::Marker && wallRules[index] == nullptr && isAnArea(object))
            importer.add(placed(object), Role::Area, digestOf(object, Role::Area, anchor));
    }
    if (const SourceObject* start = map.carried.empty() ? startAmong(map, rules) : nullptr)
        importer.addStart(placed(*start), digestOf(*start, Role::Marker, anchor), warnings);
    importer.finish(warnings);
    tally.addTo(warnings);
}

} // namespace waysmith
