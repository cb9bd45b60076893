// The interface of a plugin that reads lists of path queries with known answers.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/grid/cell.hpp>
#include <waysmith/plugin/file_format.hpp>
#include <waysmith/plugin/version.hpp>

#include <QtPlugin>

#include <optional>
#include <vector>

namespace waysmith {

struct ScenarioRow {
    Cell start{};
    Cell goal{};
    std::optional<double> cost{}; ///< In cells; nothing when the file says that there is no path.
    int line = 0;
};

using Scenario = std::vector<ScenarioRow>;

/// Called on any thread, and on several at once.
class ScenarioFormat {
public:
    virtual ~ScenarioFormat() = default;

    [[nodiscard]] virtual FormatInfo scenarioFormatInfo() const = 0;
    [[nodiscard]] virtual Result<Scenario> readScenario(const SourceFile& file) const = 0;
};

} // namespace waysmith

#define WAYSMITH_SCENARIO_FORMAT_IID "waysmith.ScenarioFormat/" WAYSMITH_PLUGIN_VERSION
Q_DECLARE_INTERFACE(waysmith::ScenarioFormat, WAYSMITH_SCENARIO_FORMAT_IID)
