#include <waysmith/tools/authoring/shared_names.hpp>

namespace waysmith {

std::set<std::string> areaNamesIn(const Level& level) {
    std::set<std::string> names;
    for (const LevelObject& object : level.objects) {
        if (object.as<Area>() != nullptr) names.insert(object.name);
    }
    names.erase("");
    return names;
}

std::set<std::string> keyNamesIn(const Level& level) {
    std::set<std::string> names;
    for (const LevelObject& object : level.objects) {
        if (const auto* door = object.as<Door>()) names.insert(door->key);
        if (const auto* key = object.as<DoorKey>()) names.insert(key->key);
    }
    names.erase("");
    return names;
}

void renameArea(Level& level, const std::string& old, const std::string& name) {
    for (LevelObject& object : level.objects) {
        if (object.as<Area>() != nullptr && object.name == old) object.name = name;
    }
    for (Check& check : level.checks) {
        if (check.area == old) check.area = name;
    }
}

void renameKey(Level& level, const std::string& old, const std::string& name) {
    for (LevelObject& object : level.objects) {
        auto* door = std::get_if<Door>(&object.body);
        auto* key = std::get_if<DoorKey>(&object.body);
        if (door != nullptr && door->key == old) door->key = name;
        if (key != nullptr && key->key == old) key->key = name;
        if (key != nullptr && object.name == old) object.name = name;
    }
    for (Profile& profile : level.profiles)
        std::ranges::replace(profile.keys, old, name);
}

} // namespace waysmith
