// Every way to find a path, built in or from a plugin, by name.
#pragma once

#include "host/plugin_loader.hpp"

#include <waysmith/plugin/scenario_format.hpp>
#include <waysmith/plugin/search_algorithm.hpp>

#include <QCoreApplication>

namespace waysmith {

struct AlgorithmChoice {
    AlgorithmInfo info{};
    Algorithm builtIn = Algorithm::AStar; ///< What its queries ask for.
    const SearchAlgorithm* plugin = nullptr;

    static AlgorithmChoice of(Algorithm builtIn);
    /// A plugin's exceptions and illegal paths come back as a refusal.
    [[nodiscard]] std::unique_ptr<PathSearch> makeSearch() const;
    [[nodiscard]] bool usesSpeedUp() const {
        return plugin == nullptr && (builtIn == Algorithm::Auto || builtIn == Algorithm::Baked);
    }
    /// What really ran, which for `Auto` depends on the map.
    [[nodiscard]] AlgorithmInfo behind(const Path& path) const {
        return plugin != nullptr ? info : of(path.algorithm).info;
    }
};

class Algorithms {
    Q_DECLARE_TR_FUNCTIONS(Algorithms)

public:
    explicit Algorithms(const Plugins& plugins = {});

    /// The built-in ones first, in the order of `Algorithm`.
    [[nodiscard]] const std::vector<AlgorithmChoice>& all() const { return all_; }
    [[nodiscard]] Result<AlgorithmChoice> find(std::string_view id) const;

private:
    std::vector<AlgorithmChoice> all_;
};

/// Whether a path has the length that a scenario states, which is rounded to a few digits.
bool matchesScenario(const ScenarioRow& row, const Path& path);

} // namespace waysmith
