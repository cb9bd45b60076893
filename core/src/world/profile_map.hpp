// One profile's costs in a running world.
#pragma once

#include "costs/built_cost_field.hpp"
#include "world/change_log.hpp"
#include "world/table_keeper.hpp"
#include "world/versions.hpp"

namespace waysmith {

class ProfileMap {
public:
    struct Key {
        std::string profile{};
        double radius = 0;               ///< Of bodies that are larger than the profile's.
        std::vector<std::string> keys{}; ///< Besides the profile's.

        [[nodiscard]] bool isPlain() const { return radius == 0 && keys.empty(); }
        void describe(auto& archive) { archive(profile, radius, keys); }
        friend bool operator==(const Key&, const Key&) = default;
    };

    ProfileMap() = default;
    explicit ProfileMap(Key own) : key(std::move(own)) {}

    [[nodiscard]] Profile profileIn(const Level& level) const;
    void note(std::span<const MapChange> changes, const Grid& grid);
    /// Returns what that changed. The answer does not depend on who holds which snapshots.
    std::vector<CostChange> catchUp(const Level& level);
    /// As of the last `catchUp`.
    [[nodiscard]] std::shared_ptr<const CostField> field() { return fields_.latest().map; }
    /// For a level that differs by the changes from that of the last `catchUp`, and will go back.
    CostMap trial(const Level& level, std::span<const MapChange> changes);

    Key key;
    std::optional<CostMap> current{}; ///< With its speed-up. Nothing after a change.
    ChangeLog<CostChange> log{};
    TableKeeper tables{};

private:
    Versions<BuiltCostField>::Version& spare();
    std::vector<CostChange> repairField(const Level& level);

    Versions<BuiltCostField> fields_;
    Profile profile_;
};

} // namespace waysmith
