// The checks that every level gets unless it turns them off.
#pragma once

#include "checks/check_maps.hpp"
#include "checks/checks.hpp"

namespace waysmith {

void runBuiltInChecks(CheckMaps& maps, std::vector<CheckResult>& results);

} // namespace waysmith
