// One value for each cell of a map, kept in chunks that copies share until one of them writes.
#pragma once

#include <waysmith/grid/cell.hpp>
#include <waysmith/level/chunks.hpp>

#include <algorithm>
#include <span>

namespace waysmith {

/// A copy costs one pointer a chunk, and may go to another thread while the original is edited.
/// Every cell passed in must lie inside the layer. What it inherits is not supported.
template <class T>
class Layer : public detail::Chunks<T> {
public:
    Layer() = default;
    Layer(int width, int height, T value) : detail::Chunks<T>({0, 0, width, height}, value) {}

    [[nodiscard]] CellRect bounds() const { return this->cells(); }

    [[nodiscard]] T at(Cell cell) const { return *this->readable(cell); }

    void set(Cell cell, T value) {
        if (at(cell) != value) *this->writable(cell) = value;
    }

    /// Sets `count` cells from `first` rightwards. Rows are much quicker than single cells.
    void fillRow(Cell first, int count, T value) {
        this->forEachPiece(first, count, [&](Cell cell, int /*done*/, int length) {
            const T* old = this->readable(cell);
            if (std::count(old, old + length, value) == length) return;
            std::fill_n(this->writable(cell), length, value);
        });
    }

    void readRow(Cell first, std::span<T> values) const {
        const auto count = static_cast<int>(values.size());
        this->forEachPiece(first, count, [&](Cell cell, int done, int length) {
            std::copy_n(this->readable(cell), length, values.data() + done);
        });
    }

    void writeRow(Cell first, std::span<const T> values) {
        const auto count = static_cast<int>(values.size());
        this->forEachPiece(first, count, [&](Cell cell, int done, int length) {
            const T* from = values.data() + done;
            if (std::equal(from, from + length, this->readable(cell))) return;
            std::copy_n(from, length, this->writable(cell));
        });
    }

    friend bool operator==(const Layer& a, const Layer& b) {
        return a.bounds() == b.bounds() && a.chunksUnlike(b).empty();
    }
};

} // namespace waysmith
