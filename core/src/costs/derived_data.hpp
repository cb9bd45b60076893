// What searches work out from a cost field and keep beside it, without the field knowing its type.
#pragma once

#include <waysmith/grid/cell.hpp>

#include <array>
#include <memory>
#include <mutex>
#include <span>

namespace waysmith {

class CostField;

class DerivedData {
public:
    /// Each kind of data names its own as `slot`.
    enum class Slot : std::uint8_t { JumpBits, Clusters, Count };

    virtual ~DerivedData() = default;

    [[nodiscard]] virtual std::unique_ptr<DerivedData> clone() const = 0;
    /// The cost, the moves or the links of cells in these areas have changed.
    virtual void invalidate(std::span<const CellRect> areas) = 0;
};

/// A `Data` is constructed from the field, and has `refresh(field)` to call before each use.
class DerivedCache {
public:
    DerivedCache() = default;
    DerivedCache(const DerivedCache& other) {
        const std::scoped_lock lock(other.mutex_);
        for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
            if (other.slots_[slot]) slots_[slot] = other.slots_[slot]->clone();
        }
    }
    DerivedCache& operator=(const DerivedCache&) = delete;

    template <class Data>
    const Data& get(const CostField& field) {
        const std::scoped_lock lock(mutex_);
        auto& slot = slots_[static_cast<std::size_t>(Data::slot)];
        if (!slot) slot = std::make_unique<Data>(field);
        auto& data = static_cast<Data&>(*slot);
        data.refresh(field);
        return data;
    }

    /// Only while nothing else uses the field.
    void invalidate(std::span<const CellRect> areas) {
        for (const auto& slot : slots_) {
            if (slot) slot->invalidate(areas);
        }
    }

private:
    mutable std::mutex mutex_;
    std::array<std::unique_ptr<DerivedData>, static_cast<std::size_t>(DerivedData::Slot::Count)>
        slots_;
};

} // namespace waysmith
