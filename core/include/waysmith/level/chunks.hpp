// Not supported: how a `Layer` keeps its values. A template needs it to be visible.
#pragma once

#include <waysmith/grid/tile_numbers.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <iterator>
#include <memory>
#include <type_traits>
#include <vector>

namespace waysmith::detail {

/// Whether `shared` may be written in place. Dropping the probe is an acquire, which orders the
/// write after the last read by a copy on another thread; `use_count` alone would not.
template <class T>
bool isSoleOwner(const std::shared_ptr<T>& shared) {
    const std::shared_ptr<T> probe = shared; // NOLINT(performance-unnecessary-copy-initialization)
    return probe.use_count() == 2;
}

/// Copies share each chunk until one of them writes to it.
template <class T>
class Chunks {
public:
    /// Row by row. Past the layer's edge it holds values that mean nothing.
    using Chunk = std::array<T, std::size_t{chunkSide} * chunkSide>;

    /// Keeps one version of a chunk alive, for `swapChunk` to put back.
    class SharedChunk {
        friend Chunks;
        std::shared_ptr<Chunk> values_;
    };

    [[nodiscard]] std::size_t chunkCount() const { return chunks_.size(); }
    [[nodiscard]] std::size_t chunkOf(Cell cell) const { return tiles_.tileOf(cell); }
    [[nodiscard]] const Chunk& chunk(std::size_t index) const { return *chunks_[index]; }
    [[nodiscard]] CellRect chunkBounds(std::size_t index) const { return tiles_.boundsOf(index); }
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
    [[nodiscard]] std::vector<std::size_t> chunksUnlike(const Chunks& other) const {
        std::vector<std::size_t> unlike;
        for (std::size_t index = 0; index < chunks_.size(); ++index) {
            if (chunks_[index] != other.chunks_[index] && !sameValues(other, index)) {
                unlike.push_back(index);
            }
        }
        return unlike;
    }

protected:
    Chunks() = default;
    Chunks(CellRect bounds, T value) : tiles_(bounds), blank_(std::make_shared<Chunk>()) {
        blank_->fill(value);
        chunks_.assign(tiles_.count(), blank_);
    }

    [[nodiscard]] CellRect cells() const { return tiles_.bounds(); }
    [[nodiscard]] bool holds(Cell cell) const {
        return static_cast<unsigned>(cell.x) < static_cast<unsigned>(cells().right) &&
               static_cast<unsigned>(cell.y) < static_cast<unsigned>(cells().bottom) && blank_;
    }
    [[nodiscard]] T blank() const { return blank_ ? blank_->front() : T{}; }
    /// The rest of the cell's row in its chunk follows it.
    [[nodiscard]] const T* readable(Cell cell) const {
        return &chunk(chunkOf(cell))[Tiles::offsetOf(cell)];
    }
    T* writable(Cell cell) {
        auto& slot = chunks_[chunkOf(cell)];
        if (!isSoleOwner(slot)) slot = std::make_shared<Chunk>(*slot);
        return &(*slot)[Tiles::offsetOf(cell)];
    }

    /// Cuts `count` cells of a row where they cross into another chunk, and drops those outside.
    template <class Visit>
    void forEachPiece(Cell first, std::ptrdiff_t count, Visit visit) const {
        if (!holds({0, first.y})) return;
        const std::ptrdiff_t left = first.x;
        const std::ptrdiff_t end = std::min<std::ptrdiff_t>(count, cells().right - left);
        for (std::ptrdiff_t done = std::max<std::ptrdiff_t>(-left, 0); done < end;) {
            const Cell cell{static_cast<int>(left + done), first.y};
            const auto length =
                std::min<std::ptrdiff_t>(end - done, chunkSide - cell.x % chunkSide);
            visit(cell, done, static_cast<int>(length));
            done += length;
        }
    }

private:
    using Tiles = TileNumbers<chunkSide>;

    [[nodiscard]] bool sameValues(const Chunks& other, std::size_t index) const {
        if (isUntouched(index) && other.isUntouched(index))
            return blank_->front() == other.blank_->front();
        const CellRect area = chunkBounds(index);
        for (int y = area.top; y < area.bottom; ++y) {
            const std::size_t offset = Tiles::offsetOf({area.left, y});
            if (!sameRow(&chunk(index)[offset], &other.chunk(index)[offset], area.width()))
                return false;
        }
        return true;
    }

    static bool sameRow(const T* one, const T* other, int count) {
        // std::equal would take enums one at a time.
        if constexpr (std::is_enum_v<T>) {
            return std::memcmp(one, other, sizeof(T) * static_cast<std::size_t>(count)) == 0;
        } else {
            return std::equal(one, one + count, other);
        }
    }

    Tiles tiles_;
    std::shared_ptr<Chunk> blank_;
    std::vector<std::shared_ptr<Chunk>> chunks_;
};

} // namespace waysmith::detail
