// Where units were, to a 32nd of a cell, so that a timeline can show any frame without a replay.
//
// Each place is foretold from the two before it, and most then take one byte.
#pragma once

#include "world/archive.hpp"
#include "world/world_log.hpp"

namespace waysmith::capture {

/// More units than this are sampled only every few ticks.
inline constexpr std::size_t unitsInTick = 200;

class UnitTrack {
public:
    /// Both make those units the last ones.
    std::string write(std::span<const UnitSample> units);
    /// False if the bytes do not follow the format.
    bool read(std::string_view bytes);

    [[nodiscard]] std::vector<UnitSample> units() const;

private:
    struct Unit {
        std::uint64_t id = 0;
        Cell at{};
        Cell step{};
        std::int16_t facing = 0; ///< In degrees, and only of a level's own units.
        std::int16_t radius = 0;
        std::uint8_t state = 0;
        std::uint8_t duty = 0;
        ObjectId object{};

        void describe(Archive& archive) { archive(id, object, at, facing, radius, state, duty); }
    };
    /// The bytes below these are a small error in x and y.
    enum Code : std::uint8_t { Skip = 253, Moved, Whole };

    std::vector<Unit> last_;
    std::vector<Unit> next_;
};

} // namespace waysmith::capture
