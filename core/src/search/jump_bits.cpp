#include "search/jump_bits.hpp"

#include <waysmith/grid/tiles.hpp>

namespace waysmith {
namespace {

using BitTiles = Tiling<64>;

} // namespace

JumpBits::JumpBits(const CostField& field) : grid_(field.grid()) {
    for (Direction direction = 0; direction < straightDirections; ++direction)
        words_[direction].resize(lineCount(direction) * wordsPerLine(direction));
    JumpBits::repair(field, std::array{grid_.bounds()});
}

void JumpBits::repair(const CostField& field, std::span<const CellRect> areas) {
    const CostView map = field.view();
    const std::vector<CellRect> pieces = BitTiles(grid_.bounds()).piecesOf(areas);
    for (Direction direction = 0; direction < straightDirections; ++direction) {
        for (const CellRect piece : pieces)
            copyOpenBits(map, direction, piece);
        for (const CellRect piece : pieces)
            findStops(direction, piece.grown(1).clippedTo(grid_.bounds()));
    }
}

void JumpBits::copyOpenBits(const CostView& map, Direction direction, CellRect area) {
    const Cell last{grid_.width - 1, grid_.height - 1};
    const bool across = direction % 2 == 0;
    const Cell step = squareSteps[direction];
    const int length = across ? area.width() : area.height();
    Cell first{step.x < 0 ? area.right - 1 : area.left, step.y < 0 ? area.bottom - 1 : area.top};
    for (; area.contains(first); ++(across ? first.y : first.x)) {
        std::uint64_t open = 0;
        std::ptrdiff_t cell = map.indexOf(first);
        for (int bit = 0; bit < length; ++bit, cell += step.y * grid_.width + step.x)
            open |= static_cast<std::uint64_t>(map.factors[cell] > 0) << bit;

        const Place place = placeOf(direction, first, last);
        const std::uint64_t mask = ~std::uint64_t{0} >> (64 - length);
        const int shift = place.along & 63;
        Word* word = &words_[direction][place.line * wordsPerLine(direction) + (place.along >> 6)];
        word->open = (word->open & ~(mask << shift)) | open << shift;
        if (shift + length > 64)
            word[1].open = (word[1].open & ~(mask >> (64 - shift))) | open >> (64 - shift);
    }
}

void JumpBits::findStops(Direction direction, CellRect area) {
    const Cell last{grid_.width - 1, grid_.height - 1};
    const Place a = placeOf(direction, {area.left, area.top}, last);
    const Place b = placeOf(direction, {area.right - 1, area.bottom - 1}, last);
    const auto wordAt = [&](int line, int index) -> Word& {
        return words_[direction][line * wordsPerLine(direction) + index];
    };
    const auto openings = [&](int line, int index) -> std::uint64_t {
        if (line < 0 || line >= lineCount(direction)) return 0;
        const std::uint64_t open = wordAt(line, index).open;
        return open & ~(open << 1U | (index > 0 ? wordAt(line, index - 1).open >> 63U : 0));
    };
    for (int line = a.line; line <= b.line; ++line) {
        for (int index = std::min(a.along, b.along) >> 6; index <= std::max(a.along, b.along) >> 6;
             ++index) {
            Word& word = wordAt(line, index);
            word.stops = ~word.open | openings(line - 1, index) | openings(line + 1, index);
        }
    }
}

} // namespace waysmith
