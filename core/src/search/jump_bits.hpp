// The bit maps that jump point search scans, 64 cells at a time.
//
// There is one for each straight direction, laid out so that a scan always runs towards higher
// bits. A scan stops at a blocked cell, or at a jump point: a cell beside which an obstacle has
// just ended.
#pragma once

#include "costs/cost_field.hpp"

#include <bit>

namespace waysmith {

class JumpBits final : public DerivedData {
public:
    static constexpr Slot slot = Slot::JumpBits;

    struct Word {
        std::uint64_t stops = ~std::uint64_t{0};
        std::uint64_t open = 0;
    };

    /// A cell as one direction sees it.
    struct Place {
        int line = 0;
        int along = 0;
    };

    struct Stop {
        int distance = 0;
        bool isJumpPoint = false;

        [[nodiscard]] bool allowsOneStep() const { return distance > 1 || isJumpPoint; }
    };

    /// One direction's map. Each line ends in blocked bits.
    struct Lanes {
        const Word* words = nullptr;
        std::ptrdiff_t wordsPerLine = 0;

        [[nodiscard]] bool isOpen(Place place) const {
            return (words[place.line * wordsPerLine + (place.along >> 6)].open >>
                        (place.along & 63) &
                    1U) != 0;
        }
        [[nodiscard]] Stop scan(Place from) const {
            const int first = from.along + 1;
            const Word* word = &words[from.line * wordsPerLine + (first >> 6)];
            std::uint64_t stops = word->stops & ~std::uint64_t{0} << (first & 63);
            int wordStart = first & ~63;
            for (; stops == 0; stops = (++word)->stops)
                wordStart += 64;
            const int bit = std::countr_zero(stops);
            return {wordStart + bit - from.along, (word->open >> bit & 1U) != 0};
        }
    };

    explicit JumpBits(const CostField& field);

    [[nodiscard]] std::unique_ptr<DerivedData> clone() const override {
        return std::make_unique<JumpBits>(*this);
    }
    void repair(const CostField& field, std::span<const CellRect> areas) override;

    [[nodiscard]] Lanes lanes(Direction direction) const {
        return {words_[direction].data(), wordsPerLine(direction)};
    }
    /// `last` is the map's bottom right cell.
    static Place placeOf(Direction direction, Cell cell, Cell last) {
        switch (direction) {
        case 0: return {cell.y, cell.x};
        case 1: return {cell.x, cell.y};
        case 2: return {cell.y, last.x - cell.x};
        default: return {cell.x, last.y - cell.y};
        }
    }

private:
    [[nodiscard]] std::ptrdiff_t wordsPerLine(Direction direction) const {
        return (direction % 2 == 0 ? grid_.width : grid_.height) / 64 + 1;
    }
    [[nodiscard]] int lineCount(Direction direction) const {
        return direction % 2 == 0 ? grid_.height : grid_.width;
    }
    void copyOpenBits(const CostView& map, Direction direction, CellRect area);
    void findStops(Direction direction, CellRect area);

    Grid grid_;
    std::array<std::vector<Word>, straightDirections> words_;
};

} // namespace waysmith
