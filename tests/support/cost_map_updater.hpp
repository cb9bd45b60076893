// Follows a level through its edits as a running world does, with any profile each time.
#pragma once

#include "costs/built_cost_field.hpp"

namespace waysmith::test {

class CostMapUpdater {
public:
    /// Repairs its map in place, even if that is held.
    std::vector<CostChange> follow(const Level& level, const Profile& profile) {
        const Level before = std::exchange(level_, level);
        if (!field_ || field_->grid() != level.grid) {
            field_ = std::make_shared<BuiltCostField>(level, profile);
            return {{level.grid.bounds()}};
        }
        std::vector<MapChange> changes = changesBetween(before, level);
        changes.push_back({MapChange::Part::Settings});
        return field_->repair(level, profile, changes);
    }
    CostMap update(const Level& level, const Profile& profile) {
        follow(level, profile);
        return costMapOver(field_);
    }

private:
    Level level_;
    std::shared_ptr<BuiltCostField> field_;
};

} // namespace waysmith::test
