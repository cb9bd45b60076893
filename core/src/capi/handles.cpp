#include "capi/handles.hpp"

#include <unordered_map>

namespace waysmith::capi {
namespace {

struct HandleTable {
    struct Entry {
        std::string_view noun;
        std::shared_ptr<void> owned;
    };

    std::mutex mutex;
    std::unordered_map<std::uintptr_t, Entry> entries;
    std::uintptr_t last = 0;
};

/// Never destroyed, as a finalizer may call while the program ends.
HandleTable& handleTable() {
    static auto* const table = new HandleTable;
    return *table;
}

struct Blob : OwnLock {
    static constexpr std::string_view noun = "blob";
    std::vector<std::byte> bytes;
};

} // namespace

void* newHandle(std::string_view noun, std::shared_ptr<void> owned) {
    HandleTable& table = handleTable();
    const std::scoped_lock lock(table.mutex);
    // Only 32 bits can run out, after 500 million handles.
    do {
        table.last += 8;
    } while (table.last == 0 || table.entries.contains(table.last));
    table.entries[table.last] = {noun, std::move(owned)};
    return reinterpret_cast<void*>(table.last); // NOLINT(performance-no-int-to-ptr)
}

std::shared_ptr<void> findHandle(Call& call, std::string_view noun, const void* handle) {
    HandleTable& table = handleTable();
    const std::scoped_lock lock(table.mutex);
    const auto found = table.entries.find(reinterpret_cast<std::uintptr_t>(handle));
    if (found != table.entries.end() && found->second.noun == noun) return found->second.owned;
    std::string cause = handle == nullptr ? "null" : "closed";
    if (found != table.entries.end()) cause = "another kind's: " + std::string(found->second.noun);
    call.refuse("the " + std::string(noun) + "'s handle is " + cause);
    return nullptr;
}

void publishBlob(Call& call, const NewHandle<WsBlob>& made, Result<std::vector<std::byte>> bytes) {
    if (!call.accept(bytes) || !call.expect(bytes->size() < UINT32_MAX, "it is over 4 GB")) return;
    const auto blob = std::make_shared<Blob>();
    blob->bytes = *std::move(bytes);
    made.publish(call, blob);
}

} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

WsStatus wsRelease(void* handle) {
    return guarded([&](Call& call) {
        HandleTable& table = handleTable();
        std::unique_lock lock(table.mutex);
        const auto entry = table.entries.extract(reinterpret_cast<std::uintptr_t>(handle));
        lock.unlock(); // What it owns may take a world's lock as it goes.
        call.expect(handle == nullptr || !entry.empty(), "the handle is closed already");
    });
}

WsStatus wsReadBlob(const WsBlob* blob, uint8_t* bytes, uint32_t capacity, uint32_t* count) {
    return with<Blob>(blob, [&](Call& call, const Blob& own) {
        call.give(std::span(reinterpret_cast<const uint8_t*>(own.bytes.data()), own.bytes.size()),
                  bytes, capacity, count);
    });
}
