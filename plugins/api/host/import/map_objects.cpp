#include "host/import/map_objects.hpp"

#include "host/import/map_words.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/level/limits.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/level/properties.hpp>

#include <QCoreApplication>
#include <QCryptographicHash>

#include <set>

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

bool isAPolygon(const SourceObject& object) {
    return object.form == SourceForm::Area && object.points.size() >= 3 &&
           object.points.size() <= maxPolygonCorners;
}

bool fitsAProp(const SourceObject& object, double scale) {
    if (!isAPolygon(object)) return false;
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

bool isOpenLine(const SourceObject& source) {
    return source.form == SourceForm::Line && !source.points.empty() &&
           source.points.front() != source.points.back();
}

/// It ends the digest of a patrol that is walked there and back.
constexpr char openLineMark = '-';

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
    std::string digest =
        QCryptographicHash::hash(text, QCryptographicHash::Sha1).left(4).toHex().toStdString();
    if (role == Role::Patrol && isOpenLine(source)) digest += openLineMark;
    return digest;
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
        for (const auto& [name, digest] : oldMarkers_)
            oldNames_.emplace(digest, name);
        for (std::size_t index = 0; index < level.markers.size(); ++index)
            markers_[level.markers[index].name] = index;
        for (std::size_t index = 0; index < level.objects.size(); ++index) {
            if (const std::string* id = sourceIdOf(level.objects[index]))
                objects_.emplace(*id, index);
        }
    }

    /// Called for every marker first. One that has not changed keeps its name, and so what the user
    /// did to it, even if others of that name have come or gone.
    void expect(const SourceObject& source, const std::string& digest) {
        const auto [first, last] = oldNames_.equal_range(digest);
        const auto same = std::find_if(first, last, [&](const auto& entry) {
            return entry.second.starts_with(stemOf(source));
        });
        if (same == last) return;
        keptNames_[&source] = same->second;
        level_.import.markers[same->second] = digest;
        oldNames_.erase(same);
    }

    /// `source` is as the map has it, and `placed` as the level would.
    void add(const SourceObject& source, const SourceObject& placed, Role role,
             const std::string& digest) {
        if (role == Role::Marker && keptNames_.contains(&source)) return;
        const bool isMarker = role == Role::Marker;
        const std::string key = isMarker
                                    ? markerNameFor(placed)
                                    : shortened(placed.id) + (role == Role::Area ? " area" : "");
        std::string& recorded = (isMarker ? level_.import.markers : level_.import.objects)[key];
        recorded = digest;
        const auto& old = isMarker ? oldMarkers_ : oldObjects_;
        if (old.contains(key) && old.at(key) == digest) return;
        if (old.contains(key) && old.at(key) + openLineMark == digest) {
            walkBack(key);
            return;
        }
        const auto isTame = [](Point point) {
            return std::abs(point.x) < 1e6 && std::abs(point.y) < 1e6;
        };
        if (!placed.points.empty() && std::ranges::all_of(placed.points, isTame) &&
            (isMarker ? addMarker(placed, key) : addObject(placed, key, role)))
            return;
        leftOut_.push_back(placed.name.empty() ? key : placed.name);
        recorded = "left out"; // So that it is tried again.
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
        add(source, source, Role::Marker, digest);
    }

    void finish(QStringList& warnings) {
        std::erase_if(level_.markers, [this](const Marker& marker) {
            return oldMarkers_.contains(marker.name) &&
                   !level_.import.markers.contains(marker.name);
        });
        std::set<ObjectId> gone;
        for (const auto& [id, index] : objects_) {
            if (oldObjects_.contains(id) && !level_.import.objects.contains(id))
                gone.insert(level_.objects[index].id);
        }
        std::erase_if(level_.objects,
                      [&](const LevelObject& object) { return gone.contains(object.id); });
        std::erase_if(level_.events,
                      [&](const SightEvent& event) { return gone.contains(event.object); });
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

    static std::string stemOf(const SourceObject& source) {
        const std::string& own = source.name.empty() ? source.type : source.name;
        return own.empty() ? "marker" : shortened(own);
    }

    /// The line is as it was, but was imported as a loop.
    void walkBack(const std::string& key) {
        if (Unit* unit = objects_.contains(key)
                             ? std::get_if<Unit>(&level_.objects[objects_[key]].body)
                             : nullptr)
            unit->patrol.retraces = true;
    }

    /// Never that of one of the user's own.
    std::string markerNameFor(const SourceObject& source) {
        const std::string stem = stemOf(source);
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

    static decltype(LevelObject::body) bodyFor(Role role) {
        if (role == Role::Patrol) return Unit();
        if (role == Role::Area) return Area();
        return Prop();
    }

    bool addObject(const SourceObject& source, const std::string& id, Role role) {
        const auto known = objects_.find(id);
        LevelObject object = known != objects_.end()
                                 ? level_.objects[known->second]
                                 : LevelObject{.id = ObjectId{nextId_}, .body = bodyFor(role)};
        if (!(role == Role::Patrol ? routePatrol(source, object)
                                   : shapePolygon(source, role, object)) ||
            !level_.grid.contains(level_.grid.cellAt(object.at)))
            return false;
        object.name =
            shortened(source.name.empty() && role == Role::Area ? source.type : source.name);
        object.properties[sourceIdProperty] = id;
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

    static bool shapePolygon(const SourceObject& source, Role role, LevelObject& object) {
        if (!(role == Role::Area ? isAPolygon(source) : fitsAProp(source, 1))) return false;
        if (object.body.index() != bodyFor(role).index()) object.body = bodyFor(role);
        if (auto* prop = std::get_if<Prop>(&object.body))
            *prop = {.form = Prop::Form::Polygon, .solidity = prop->solidity};
        object.at = tidied(middleOfAll(source.points));
        object.facing = 0;
        std::vector<Point>& corners = *cornersOf(object);
        corners.clear();
        for (const Point point : source.points)
            corners.push_back(tidied(point - object.at));
        const auto isNear = [](Point corner) { return lengthOf(corner) <= 2.0 * maxGridSide; };
        return std::ranges::all_of(corners, isNear) &&
               std::ranges::count(corners, corners[0]) < std::ssize(corners);
    }

    bool routePatrol(const SourceObject& source, LevelObject& object) const {
        if (object.as<Unit>() == nullptr) object.body = bodyFor(Role::Patrol);
        Unit unit = *object.as<Unit>();
        object.at = level_.grid.centre(level_.grid.cellAt(source.points[0]));
        const std::vector<PatrolStop> old = std::exchange(unit.patrol.stops, {});
        for (const Point point : std::span(source.points).subspan(1)) {
            const Cell at = level_.grid.cellAt(point);
            const auto same = std::ranges::find(old, at, &PatrolStop::at);
            if (level_.grid.contains(at) && unit.patrol.stops.size() < maxPatrolStops)
                unit.patrol.stops.push_back(same != old.end() ? *same : PatrolStop{at});
        }
        unit.patrol.retraces = isOpenLine(source);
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
    std::multimap<std::string, std::string> oldNames_; ///< Of markers, by their digests.
    std::map<const SourceObject*, std::string> keptNames_;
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
    std::set<std::string> layersLeftOut;

    void add(const SourceObject& object, const std::string& rule, Role role) {
        if (object.isScenery) return;
        if (rule.empty()) layersLeftOut.insert(object.layer);
        lines += rule == "auto" && role == Role::Patrol ? 1 : 0;
        unnamed += rule == "auto" && role == Role::Nothing ? 1 : 0;
    }

    void addTo(QStringList& warnings) const {
        if (!layersLeftOut.empty())
            warnings << tr("the mapping leaves out objects of the layers %1")
                            .arg(someOf({layersLeftOut.begin(), layersLeftOut.end()}));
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
    walls.reserve(map.objects.size());
    for (const SourceObject& object : map.objects) {
        walls.push_back(roleOf(object, rules[object.layer]) == Role::Prop &&
                        (!fitsAProp(object, level.import.subdivision) ||
                         !map.grid.contains(map.grid.cellAt(middleOfAll(object.points)))));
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
    std::vector<Role> roles;
    roles.reserve(map.objects.size());
    for (const SourceObject& object : map.objects) {
        const ImportRule* wall = wallRules[roles.size()];
        const Role usual = roleOf(object, rules[object.layer]);
        if (wall == nullptr) tally.add(object, rules[object.layer], usual);
        roles.push_back(wall != nullptr ? roleOfSolid(object, *wall, usual) : usual);
        if (roles.back() == Role::Marker)
            importer.expect(object, digestOf(object, Role::Marker, anchor));
    }
    for (std::size_t index = 0; index < map.objects.size(); ++index) {
        const SourceObject& object = map.objects[index];
        const auto add = [&](Role role) {
            importer.add(object, placed(object), role, digestOf(object, role, anchor));
        };
        if (roles[index] != Role::Nothing) add(roles[index]);
        if (roles[index] == Role::Marker && rules[object.layer] == "auto" &&
            wallRules[index] == nullptr && isAnArea(object))
            add(Role::Area);
    }
    if (const SourceObject* start = map.carried.empty() ? startAmong(map, rules) : nullptr)
        importer.addStart(placed(*start), digestOf(*start, Role::Marker, anchor), warnings);
    importer.finish(warnings);
    tally.addTo(warnings);
}

} // namespace waysmith
