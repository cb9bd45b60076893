// How far each part of a tick got by the clock. That is all that such a tick needs to be repeated.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace waysmith {

class TickPace {
public:
    enum class Part : std::uint8_t { Repairing, Asking, Searching };
    using Counts = std::array<std::uint32_t, 3>;

    TickPace() = default;
    /// It goes by these, and not by the clock.
    explicit TickPace(const std::optional<Counts>& recorded) : recorded_(recorded) {}

    /// Once `hasTime` is false for a part, it must stay so for the tick.
    bool allows(Part part, bool hasTime) {
        const auto index = static_cast<std::size_t>(part);
        const bool goesOn = recorded_ ? counts_.at(index) < recorded_->at(index) : hasTime;
        counts_.at(index) += goesOn ? 1 : 0;
        return goesOn;
    }
    [[nodiscard]] const Counts& counts() const { return counts_; }

private:
    std::optional<Counts> recorded_;
    Counts counts_{};
};

} // namespace waysmith
