// The order of the layers in docs/architecture.md, checked on every #include.
#include "support/catch.hpp"

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <regex>

namespace waysmith::test {
namespace {

/// A part may include itself and those of a lower rank.
std::optional<int> rankOf(const std::string& part) {
    static const std::map<std::string, int> ranks{// The core.
                                                  {"base", 0},
                                                  {"grid", 1},
                                                  {"geometry", 2},
                                                  {"chance", 2},
                                                  {"level", 3},
                                                  {"spatial", 3},
                                                  {"level_file", 4},
                                                  {"costs", 4},
                                                  {"tables", 5},
                                                  {"search", 6},
                                                  {"sight", 7},
                                                  {"volume", 7},
                                                  {"bake", 8},
                                                  {"world", 9},
                                                  {"play", 10},
                                                  {"capture", 11},
                                                  {"capi", 12},
                                                  // Its tools.
                                                  {"jobs", 12},
                                                  {"authoring", 13},
                                                  {"exchange", 13},
                                                  {"explain", 13},
                                                  {"inspection", 13},
                                                  {"mesh", 13},
                                                  {"replay", 14},
                                                  {"captured", 14},
                                                  {"walkable", 14},
                                                  {"stealth", 15},
                                                  {"checks", 16},
                                                  {"schema", 17},
                                                  // The plugins' interfaces, and the editor.
                                                  {"plugin", 18},
                                                  {"host", 19},
                                                  {"document", 20},
                                                  {"canvas", 21},
                                                  {"overlays", 22},
                                                  {"cli", 23},
                                                  {"inspect", 23},
                                                  {"route", 24},
                                                  {"importing", 24},
                                                  {"files", 25},
                                                  {"window", 26},
                                                  {"modes", 27},
                                                  {"app", 28}};
    const auto rank = ranks.find(part.substr(0, part.find('/')));
    return rank != ranks.end() ? std::optional(rank->second) : std::nullopt;
}

std::string partOf(std::string path) {
    // The manual shows these two where they were before the world had a folder.
    if (path.ends_with("/live_navigation.hpp") || path.ends_with("/sight_world.hpp"))
        return "world";
    for (const std::string_view root : {"core/", "tools/", "src/", "plugins/api/", "include/",
                                        "waysmith/", "tools/", "editor/"}) {
        if (path.starts_with(root)) path.erase(0, root.size());
    }
    return path.substr(0, path.find('/', path.starts_with("modes/") ? 6 : 0));
}

bool isInsideCore(const std::string& header) {
    return std::ranges::any_of(std::array{"/core/src/", "/core/tools/src/"}, [&](const char* root) {
        return std::filesystem::exists(WAYSMITH_SOURCE_DIR + (root + header));
    });
}

bool isOfCoreOrItsTests(const std::string& file) {
    return std::ranges::any_of(
        std::array{"core/", "tests/core/", "tests/bench/", "tests/fuzz/", "tests/support/"},
        [&](const char* folder) { return file.starts_with(folder); });
}

/// `header` is as written, with its quotes or angle brackets.
bool mayInclude(const std::string& file, const std::string& header) {
    const std::string name = header.substr(1, header.size() - 2);
    const bool isPrivate = header.front() == '"';
    const std::string part = partOf(file);
    if (name.find("..") != std::string::npos) return false;
    if (isInsideCore(name) && !isOfCoreOrItsTests(file)) return false;
    if (file.starts_with("tests/") || file.starts_with("tools/")) return true;
    if (file.starts_with("examples/")) return !name.starts_with("waysmith/tools/");
    if (name.starts_with('Q')) {
        const bool drawsOnly = part == "document" || part == "overlays" || part == "cli";
        const bool isWidget =
            name.ends_with("Widget") || name == "QtWidgets" || name == "QApplication";
        return !file.starts_with("core/") && !(drawsOnly && isWidget);
    }
    if (file.find("/include/") != std::string::npos && isPrivate) return false;
    if (!isPrivate && !name.starts_with("waysmith/")) return true;
    if (name == "waysmith/waysmith.h") return part == "capi";
    if (file.starts_with("plugins/") && !file.starts_with("plugins/api/")) {
        return !isPrivate || name.find('/') == std::string::npos || name.starts_with("tile_maps/");
    }
    const auto own = rankOf(part);
    const auto other = rankOf(partOf(name));
    return own && other && (partOf(name) == part || *other < *own);
}

std::vector<std::string> linesMatching(const std::filesystem::path& file, const std::regex& pattern,
                                       std::string_view clue) {
    std::ifstream text(file);
    std::vector<std::string> lines;
    for (std::string line; is_regular_file(file) && std::getline(text, line);) {
        if (line.find(clue) != std::string::npos && std::regex_search(line, pattern))
            lines.push_back(line);
    }
    return lines;
}

} // namespace

TEST_CASE("the layering rule refuses what it should") {
    CHECK_FALSE(mayInclude("core/src/grid/grid.cpp", "<waysmith/level/level.hpp>"));
    CHECK_FALSE(mayInclude("core/src/grid/grid.cpp", "<QString>"));
    CHECK_FALSE(mayInclude("core/include/waysmith/level/level.hpp", "\"grid/hex.hpp\""));
    CHECK_FALSE(mayInclude("editor/modes/paint/a.cpp", "\"modes/search/b.hpp\""));
    CHECK_FALSE(mayInclude("editor/window/a.cpp", "\"modes/search/b.hpp\""));
    CHECK_FALSE(mayInclude("editor/cli/a.cpp", "\"inspect/b.hpp\""));
    CHECK_FALSE(mayInclude("editor/overlays/a.cpp", "<QWidget>"));
    CHECK_FALSE(mayInclude("editor/unranked/a.cpp", "\"canvas/b.hpp\""));
    CHECK_FALSE(mayInclude("plugins/movingai/a.cpp", "\"base/text.hpp\""));
    CHECK_FALSE(mayInclude("editor/overlays/a.cpp", "\"costs/cost_field.hpp\""));
    CHECK_FALSE(mayInclude("plugins/api/host/a.cpp", "\"search/best_first.hpp\""));
    CHECK_FALSE(mayInclude("tests/editor/a.cpp", "\"checks/check_maps.hpp\""));
    CHECK_FALSE(mayInclude("core/src/play/a.cpp", "<waysmith/tools/authoring/painting.hpp>"));
    CHECK_FALSE(mayInclude("core/src/sight/a.cpp", "<waysmith/bake/live_navigation.hpp>"));
    CHECK(mayInclude("core/tools/src/explain/a.cpp", "\"costs/cost_field.hpp\""));
}

TEST_CASE("every include points down the layers") {
    const std::filesystem::path root = WAYSMITH_SOURCE_DIR;
    for (const char* folder : {"core", "plugins", "editor", "examples", "tests", "tools"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
            const std::string file = entry.path().lexically_relative(root).generic_string();
            if (!file.ends_with(".cpp") && !file.ends_with(".hpp")) continue;
            std::ifstream text(entry.path());
            for (std::string word, header; text >> word;) {
                if (word != "#include" || !(text >> header) || header.ends_with("_generated.h\""))
                    continue;
                CAPTURE(file, header);
                CHECK(mayInclude(file, header));
            }
        }
    }
}

TEST_CASE("the core calls no function that standard libraries round differently") {
    const std::regex inexact(
        R"(\bstd::(a?(sin|cos|tan)h?|atan2|exp2?|log(2|10)?|pow|cbrt|hypot)\()");
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(WAYSMITH_SOURCE_DIR "/core")) {
        const auto calls = linesMatching(entry.path(), inexact, "std::");
        CAPTURE(entry.path(), calls);
        CHECK(calls.empty());
    }
}

TEST_CASE("one file of the editor knows of the operating system") {
    const std::regex ofSystem(R"(Q_OS_|_WIN32|__linux|__APPLE|__GLIBC|include <(sys/\w+|\w+)\.h>)");
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(WAYSMITH_SOURCE_DIR "/editor")) {
        const auto lines = linesMatching(entry.path(), ofSystem, "#");
        CAPTURE(entry.path(), lines);
        CHECK(lines.empty() == (entry.path().filename() != "operating_system.cpp"));
    }
}

} // namespace waysmith::test
