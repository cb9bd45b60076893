// One value for each cell of a map, kept in chunks that copies share until one of them writes.
#pragma once

#include <waysmith/grid/cell.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace waysmith {

inline constexpr int chunkSide = 64;

namespace detail {

/// Whether `shared` may be written in place. Dropping the probe is an acquire, which orders the
/// write after the last read by a copy on another thread; `use_count` alone would not.
template <class T>
bool isSoleOwner(const std::shared_ptr<T>& shared) {
    const std::shared_ptr<T> probe = shared; // NOLINT(performance-unnecessary-copy-initialization)
    return probe.use_count() == 2;
}

} // namespace detail

/// A copy costs one pointer a chunk, and may go to another thread while the original is edited.
/// Every cell passed in must lie inside the layer.
template <class T>
class Layer {
public:
    /// Row by row. Past the layer's edge it holds values that mean nothing.
    using Chunk = std::array<T, std::size_t{chunkSide} * chunkSide>;

    /// Keeps one version of a chunk alive, for `swapChunk` to put back.
    class SharedChunk {
        friend Layer;
        std::shared_ptr<Chunk> values_;
    };

    Layer() = default;
    Layer(int width, int height, T value)
        : width_(width),
          height_(height),
          columns_((width + chunkSide - 1) / chunkSide),
          blank_(std::make_shared<Chunk>()) {
        blank_->fill(value);
        const int rows = (height + chunkSide - 1) / chunkSide;
        chunks_.assign(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows), blank_);
    }

    [[nodiscard]] CellRect bounds() const { return {0, 0, width_, height_}; }

    [[nodiscard]] T at(Cell cell) const { return chunk(chunkOf(cell))[offsetOf(cell)]; }

    void set(Cell cell, T value) {
        if (at(cell) != value) writable(chunkOf(cell))[offsetOf(cell)] = value;
    }

    /// Sets `count` cells from `first` rightwards.
    void fillRow(Cell first, int count, T value) {
        forEachPiece(first, count, [&](Cell cell, int /*done*/, int length) {
            const T* old = &chunk(chunkOf(cell))[offsetOf(cell)];
            if (std::count(old, old + length, value) == length) return;
            std::fill_n(&writable(chunkOf(cell))[offsetOf(cell)], length, value);
        });
    }

    void readRow(Cell first, std::span<T> values) const {
        forEachPiece(first, static_cast<int>(values.size()), [&](Cell cell, int done, int length) {
            std::copy_n(&chunk(chunkOf(cell))[offsetOf(cell)], length, values.data() + done);
        });
    }

    void writeRow(Cell first, std::span<const T> values) {
        forEachPiece(first, static_cast<int>(values.size()), [&](Cell cell, int done, int length) {
            const T* from = values.data() + done;
            if (std::equal(from, from + length, &chunk(chunkOf(cell))[offsetOf(cell)])) return;
            std::copy_n(from, length, &writable(chunkOf(cell))[offsetOf(cell)]);
        });
    }

    [[nodiscard]] std::size_t chunkCount() const { return chunks_.size(); }
    [[nodiscard]] std::size_t chunkOf(Cell cell) const {
        const int index = cell.y / chunkSide * columns_ + cell.x / chunkSide;
        return static_cast<std::size_t>(index);
    }
    [[nodiscard]] const Chunk& chunk(std::size_t index) const { return *chunks_[index]; }
    [[nodiscard]] CellRect chunkBounds(std::size_t index) const {
        const int left = static_cast<int>(index) % columns_ * chunkSide;
        const int top = static_cast<int>(index) / columns_ * chunkSide;
        return CellRect{left, top, left + chunkSide, top + chunkSide}.clippedTo(bounds());
    }
    /// True when the chunk has not been written since the layer was made.
    [[nodiscard]] bool isUntouched(std::size_t index) const { return chunks_[index] == blank_; }
    [[nodiscard]] bool isUntouched() const {
        return std::count(chunks_.begin(), chunks_.end(), blank_) == std::ssize(chunks_);
    }

    [[nodiscard]] SharedChunk share(std::size_t index) const {
        SharedChunk shared;
        shared.values_ = chunks_[index];
        return shared;
    }
    /// `other` came from `share`. Afterwards it holds what the layer held.
    void swapChunk(std::size_t index, SharedChunk& other) { chunks_[index].swap(other.values_); }

    /// The chunks whose values differ from those of a layer of the same size.
    /// Chunks that the two still share cost one comparison each.
    [[nodiscard]] std::vector<std::size_t> chunksUnlike(const Layer& other) const {
        std::vector<std::size_t> unlike;
        for (std::size_t index = 0; index < chunks_.size(); ++index) {
            if (chunks_[index] != other.chunks_[index] && !sameValues(other, index)) {
                unlike.push_back(index);
            }
        }
        return unlike;
    }

    friend bool operator==(const Layer& a, const Layer& b) {
        return a.bounds() == b.bounds() && a.chunksUnlike(b).empty();
    }

private:
    static std::size_t offsetOf(Cell cell) {
        constexpr auto side = static_cast<std::size_t>(chunkSide);
        return static_cast<std::size_t>(cell.y) % side * side +
               static_cast<std::size_t>(cell.x) % side;
    }

    template <class Visit>
    static void forEachPiece(Cell first, int count, Visit visit) {
        for (int done = 0; done < count;) {
            const Cell cell{first.x + done, first.y};
            const int length = std::min(count - done, chunkSide - cell.x % chunkSide);
            visit(cell, done, length);
            done += length;
        }
    }

    Chunk& writable(std::size_t index) {
        auto& slot = chunks_[index];
        if (!detail::isSoleOwner(slot)) slot = std::make_shared<Chunk>(*slot);
        return *slot;
    }

    [[nodiscard]] bool sameValues(const Layer& other, std::size_t index) const {
        const CellRect area = chunkBounds(index);
        for (int y = area.top; y < area.bottom; ++y) {
            const std::size_t offset = offsetOf({area.left, y});
            const T* row = &chunk(index)[offset];
            if (!std::equal(row, row + area.width(), &other.chunk(index)[offset])) return false;
        }
        return true;
    }

    int width_ = 0;
    int height_ = 0;
    int columns_ = 0;
    std::shared_ptr<Chunk> blank_;
    std::vector<std::shared_ptr<Chunk>> chunks_;
};

} // namespace waysmith
