// The interface of a plugin that adds a way to find paths.
#pragma once

#include <waysmith/plugin/version.hpp>
#include <waysmith/search/path_finder.hpp>

#include <QString>
#include <QtPlugin>

namespace waysmith {

struct AlgorithmInfo {
    std::string id{}; ///< For `--algo` and level files: "bidirectional".
    QString name{};   ///< For people: "Bidirectional A*".
    bool isExact = false;
};

/// Called on any thread, and on several at once.
class SearchAlgorithm {
public:
    virtual ~SearchAlgorithm() = default;

    [[nodiscard]] virtual AlgorithmInfo algorithmInfo() const = 0;
    /// It is asked queries whose algorithm is `AStar`. What it tells its observer can be stepped
    /// through. For a map that it does not fit, it answers `Refused` with the reason.
    [[nodiscard]] virtual std::unique_ptr<PathSearch> makeSearch() const = 0;
};

} // namespace waysmith

#define WAYSMITH_SEARCH_ALGORITHM_IID "waysmith.SearchAlgorithm/" WAYSMITH_PLUGIN_VERSION
Q_DECLARE_INTERFACE(waysmith::SearchAlgorithm, WAYSMITH_SEARCH_ALGORITHM_IID)
