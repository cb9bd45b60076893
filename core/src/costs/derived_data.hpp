// What searches work out from a cost field and keep beside it, without the field knowing its type.
#pragma once

#include <waysmith/grid/cell.hpp>

#include <array>
#include <atomic>
#include <memory>
#include <span>

namespace waysmith {

class CostField;

/// Made by whichever thread first asks, with no lock. Of two that make it at once, one throws its
/// own away.
template <class Value>
class MadeOnce {
public:
    MadeOnce() = default;
    MadeOnce(const MadeOnce&) = delete;
    MadeOnce& operator=(const MadeOnce&) = delete;
    ~MadeOnce() { reset(); }

    /// Null until it is made.
    [[nodiscard]] Value* get() const { return value_.load(std::memory_order_acquire); }
    template <class Make>
    Value& get(const Make& make) {
        Value* value = get();
        if (value != nullptr) return *value;
        std::unique_ptr<Value> made = make();
        return value_.compare_exchange_strong(value, made.get()) ? *made.release() : *value;
    }
    /// Only while nothing else uses it.
    void reset() { delete value_.exchange(nullptr); }

private:
    std::atomic<Value*> value_ = nullptr;
};

class DerivedData {
public:
    /// Each kind of data names its own as `slot`.
    enum class Slot : std::uint8_t { JumpBits, Clusters, EvenGround, Count };

    virtual ~DerivedData() = default;

    [[nodiscard]] virtual std::unique_ptr<DerivedData> clone() const = 0;
    /// The cost, the moves or the links of cells in these areas have changed.
    virtual void repair(const CostField& field, std::span<const CellRect> areas) = 0;
};

/// A `Data` is constructed from the field.
class DerivedCache {
public:
    DerivedCache() = default;
    DerivedCache(const DerivedCache& other) {
        for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
            if (const DerivedData* data = other.slots_[slot].get())
                slots_[slot].get([data] { return data->clone(); });
        }
    }
    DerivedCache& operator=(const DerivedCache&) = delete;

    template <class Data>
    const Data& get(const CostField& field) {
        return static_cast<Data&>(slots_[static_cast<std::size_t>(Data::slot)].get(
            [&] { return std::make_unique<Data>(field); }));
    }

    /// Only while nothing else uses the field.
    void repair(const CostField& field, std::span<const CellRect> areas) {
        for (const auto& slot : slots_) {
            if (DerivedData* data = slot.get()) data->repair(field, areas);
        }
    }

private:
    std::array<MadeOnce<DerivedData>, static_cast<std::size_t>(DerivedData::Slot::Count)> slots_;
};

} // namespace waysmith
