// A way in which units lift the fog. Implement it to add one.
#pragma once

#include <waysmith/sight/detection.hpp>
#include <waysmith/sight/field_of_view.hpp>

#include <span>
#include <string>
#include <vector>

namespace waysmith {

struct ProviderParameter {
    std::string key{};  ///< For level files.
    std::string name{}; ///< For people.
    double usual = 0;
    double lowest = 0;
    double highest = 0;
};

struct ProviderInfo {
    std::string id{};
    std::string name{};
    std::string help{};
    std::vector<ProviderParameter> parameters{};
};

/// All that a provider may depend on. Its answer is kept until some of it changes within `reach`.
struct RevealRequest {
    const SightMap& map;
    const Unit& unit;
    Cell at{};
    double facing = 0;
    std::span<const SightEvent> skills{}; ///< The unit's that are under way.
    std::span<const double> parameters{}; ///< In the order of the provider's, within their limits.
};

/// Called on any thread, and on several at once.
class SightProvider {
public:
    virtual ~SightProvider() = default;

    [[nodiscard]] virtual ProviderInfo providerInfo() const = 0;
    /// How many cells from the unit a door or a light can change the answer.
    [[nodiscard]] virtual double reach(const RevealRequest& request) const = 0;
    /// Appends the cells that it gives the unit. `scratch` is there to be used.
    virtual void reveal(const RevealRequest& request, FieldOfView& scratch,
                        std::vector<Cell>& cells) const = 0;
};

/// Line of sight, the area scan and skills, then the extra ones whose ids are new.
std::vector<const SightProvider*> providersWith(std::span<const SightProvider* const> extra);

/// Null if none has the id.
const SightProvider* findProvider(std::span<const SightProvider* const> providers,
                                  std::string_view id);

std::vector<double> parameterValues(const ProviderInfo& info, const ProviderSetting& setting);

/// Appends the cells of the map whose centres are within `radius`.
void appendDisc(const SightMap& map, Point middle, double radius, std::vector<Cell>& cells);

} // namespace waysmith
