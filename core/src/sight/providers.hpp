// The providers that every level can use, and the pairing of providers with a level's settings.
#pragma once

#include <waysmith/sight/provider.hpp>

namespace waysmith {

/// Line of sight, the area scan and skills, then the extra ones whose ids are new.
std::vector<const SightProvider*> providersWith(std::span<const SightProvider* const> extra);

/// Null if none has the id.
const SightProvider* findProvider(std::span<const SightProvider* const> providers,
                                  std::string_view id);

std::vector<double> parameterValues(const ProviderInfo& info, const ProviderSetting& setting);

/// Appends the cells of the map whose centres are within `radius`.
void appendDisc(const SightMap& map, Point middle, double radius, std::vector<Cell>& cells);

} // namespace waysmith
