// One value for each cell of a map, kept in chunks that copies share until one of them writes.
#pragma once

#include <waysmith/grid/cell.hpp>
#include <waysmith/level/chunks.hpp>

#include <algorithm>
#include <span>

namespace waysmith {

/// A copy costs one pointer a chunk, and may go to another thread while the original is edited.
/// Cells outside it read as the value that it was made with, and ignore what is written to them.
/// What it inherits is not supported.
template <class T>
class Layer : public detail::Chunks<T> {
public:
    Layer() = default;
    /// It is empty if a side is negative or over 65,536.
    Layer(int width, int height, T value)
        : detail::Chunks<T>(
              isSide(width) && isSide(height) ? CellRect{0, 0, width, height} : CellRect{}, value) {
    }

    [[nodiscard]] CellRect bounds() const { return this->cells(); }

    [[nodiscard]] T at(Cell cell) const {
        return this->holds(cell) ? *this->readable(cell) : this->blank();
    }

    void set(Cell cell, T value) {
        if (this->holds(cell) && at(cell) != value) *this->writable(cell) = value;
    }

    /// Sets `count` cells from `first` rightwards. Rows are much quicker than single cells.
    void fillRow(Cell first, int count, T value) {
        this->forEachPiece(first, count, [&](Cell cell, std::ptrdiff_t /*done*/, int length) {
            const T* old = this->readable(cell);
            if (std::count(old, old + length, value) == length) return;
            std::fill_n(this->writable(cell), length, value);
        });
    }

    void readRow(Cell first, std::span<T> values) const {
        if (!this->holds(first) || std::ssize(values) > bounds().right - first.x)
            std::ranges::fill(values, this->blank());
        this->forEachPiece(first, std::ssize(values),
                           [&](Cell cell, std::ptrdiff_t done, int length) {
                               std::copy_n(this->readable(cell), length, values.data() + done);
                           });
    }

    void writeRow(Cell first, std::span<const T> values) {
        this->forEachPiece(first, std::ssize(values),
                           [&](Cell cell, std::ptrdiff_t done, int length) {
                               const T* from = values.data() + done;
                               if (std::equal(from, from + length, this->readable(cell))) return;
                               std::copy_n(from, length, this->writable(cell));
                           });
    }

    friend bool operator==(const Layer& a, const Layer& b) {
        return a.bounds() == b.bounds() && a.chunksUnlike(b).empty();
    }

private:
    static bool isSide(int side) { return side >= 0 && side <= 65'536; }
};

} // namespace waysmith
