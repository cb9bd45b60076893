// A handle is a number that is never given out twice, so a stale one is found out, not followed.
#pragma once

#include "capi/call.hpp"

#include <memory>
#include <mutex>

namespace waysmith::capi {

/// What lies behind a handle has a `noun`, which tells its kind, and a `mutex()` for its calls.
using Mutex = std::recursive_mutex;

void* newHandle(std::string_view noun, std::shared_ptr<void> owned);
/// Null if the call fails.
std::shared_ptr<void> findHandle(Call& call, std::string_view noun, const void* handle);

template <class Owned>
std::shared_ptr<Owned> lookUp(Call& call, const void* handle) {
    return std::static_pointer_cast<Owned>(findHandle(call, Owned::noun, handle));
}

/// Calls `work(call, owned)` under its lock. A release meanwhile takes effect afterwards.
template <class Owned, class Work>
WsStatus with(const void* handle, const Work& work) noexcept {
    return guarded([&](Call& call) {
        const auto owned = lookUp<Owned>(call, handle);
        if (!owned) return;
        const std::scoped_lock lock(owned->mutex());
        work(call, *owned);
    });
}

/// Where a new handle goes. It holds null unless `publish` is reached.
template <class Handle>
class NewHandle {
public:
    explicit NewHandle(Handle** place) : place_(place) {
        if (place != nullptr) *place = nullptr;
    }

    template <class Owned>
    void publish(Call& call, std::shared_ptr<Owned> owned) const {
        if (call.needs({static_cast<const void*>(place_)}))
            *place_ = static_cast<Handle*>(newHandle(Owned::noun, std::move(owned)));
    }

private:
    Handle** place_;
};

/// For what has a lock of its own.
class OwnLock {
public:
    Mutex& mutex() { return mutex_; }

private:
    Mutex mutex_;
};

void publishBlob(Call& call, const NewHandle<WsBlob>& made, Result<std::vector<std::byte>> bytes);

} // namespace waysmith::capi
