// What lies behind the C API's handles, and how its calls fail.
#pragma once

#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/search/path_finder.hpp>
#include <waysmith/sight/field_of_view.hpp>
#include <waysmith/volume/flight.hpp>
#include <waysmith/waysmith.h>

#include <mutex>

namespace waysmith::capi {

/// Keeps the message for `wsMessage`, and returns the status.
WsStatus fail(WsStatus status, std::string_view message) noexcept;

/// No exception leaves it, and `work` is not called if any of the pointers is null.
template <class Work>
WsStatus guarded(std::initializer_list<const void*> pointers, const Work& work) noexcept {
    if (std::ranges::count(pointers, nullptr) > 0) return fail(WsBadArgument, "a pointer is null");
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return fail(WsOutOfMemory, "there is not enough memory");
    } catch (const std::exception& fault) {
        return fail(WsBadArgument, fault.what());
    }
}

class SharedFile {
public:
    explicit SharedFile(Navigation opened) : baked(std::move(opened)) {}

    /// Calls `work(live)` under the lock. The level is unpacked on first use.
    template <class Work>
    WsStatus withLive(const Work& work) {
        const std::scoped_lock lock(mutex_);
        if (!live_) {
            auto created = LiveNavigation::create(baked);
            if (!created) return fail(WsNotBaked, created.error().text());
            live_ = *std::move(created);
        }
        return work(*live_);
    }

    Result<CostMap> costMap(std::string_view profile) {
        const std::scoped_lock lock(mutex_);
        return live_ ? live_->costMap(profile) : baked.costMap(profile);
    }

    Result<Octree> octree() {
        const std::scoped_lock lock(mutex_);
        return live_ ? live_->octree() : baked.octree();
    }

    const Navigation baked;

private:
    std::mutex mutex_;
    std::optional<LiveNavigation> live_;
};

} // namespace waysmith::capi

struct WsNavigation {
    std::shared_ptr<waysmith::capi::SharedFile> file;
};

struct WsFinder {
    enum class Task : std::uint8_t { None, Path, Flow };

    std::shared_ptr<waysmith::capi::SharedFile> file;
    std::string profile;
    Task task = Task::None;
    waysmith::PathFinder paths{};
    waysmith::FieldOfView view{};
    waysmith::FlightFinder flights{};
    std::vector<waysmith::Cell> cells{};
};
