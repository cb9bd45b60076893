// Lists that only grow, and never move what they hold. They share one arena.
#pragma once

#include <waysmith/base/hints.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace waysmith::detail {

class Arena {
public:
    /// A multiple of 4, up to the size of a slab.
    void* take(std::size_t bytes);
    /// Keeps the slabs for what is taken next.
    void rewind() { taken_ = 0; }
    [[nodiscard]] std::size_t bytes() const { return taken_; }

private:
    static constexpr std::size_t slabBytes = std::size_t{2} << 20U;
#ifdef __linux__
    static constexpr std::size_t slabAlignment = slabBytes; ///< So that a slab is one huge page.
#else
    static constexpr std::size_t slabAlignment = 64; ///< MSVC allows no more than 8,192.
#endif
    struct alignas(slabAlignment) Slab {
        std::array<std::byte, slabBytes> bytes;
    };

    std::vector<std::unique_ptr<Slab>> slabs_;
    std::size_t taken_ = 0;
};

template <class T, std::size_t pageSize>
class SlabList {
public:
    void add(Arena& arena, const T& item) {
        if (next_ == end_) [[unlikely]]
            addPage(arena);
        std::construct_at(next_++, item);
    }
    void clear() {
        pages_.clear();
        next_ = end_ = nullptr;
        room_ = 0;
    }

    [[nodiscard]] std::size_t size() const {
        return room_ - static_cast<std::size_t>(end_ - next_);
    }
    [[nodiscard]] std::size_t indexBytes() const { return pages_.size() * sizeof(T*); }
    [[nodiscard]] bool empty() const { return room_ == 0; }
    [[nodiscard]] const T& operator[](std::size_t index) const {
        return pages_[index / pageSize][index % pageSize];
    }
    [[nodiscard]] const T& back() const { return next_[-1]; }

    /// Calls `visit` on each item in order, until it returns false.
    template <class Visit>
    void forEachWhile(const Visit& visit) const {
        constexpr std::size_t ahead = 12;
        for (std::size_t index = 0; index < pages_.size(); ++index) {
            // The pages of many lists lie by turns, so the processor cannot foresee the next.
            if (index + ahead < pages_.size())
                prefetch(pages_[index + ahead], pageSize * sizeof(T));
            const T* page = pages_[index];
            for (const T& item : std::span(page, page == pages_.back() ? next_ : page + pageSize)) {
                if (!visit(item)) return;
            }
        }
    }

private:
    WAYSMITH_NEVER_INLINE void addPage(Arena& arena) {
        next_ = static_cast<T*>(arena.take(pageSize * sizeof(T)));
        end_ = next_ + pageSize;
        room_ += pageSize;
        pages_.push_back(next_);
    }

    T* next_ = nullptr;
    T* end_ = nullptr;
    std::size_t room_ = 0;
    std::vector<T*> pages_;
};

} // namespace waysmith::detail
