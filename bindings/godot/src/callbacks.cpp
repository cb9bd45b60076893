#include "callbacks.hpp"

#include "values.hpp"

#include <waysmith/waysmith.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace waysmith::godot {
namespace {

std::mutex callablesMutex;
std::map<std::uintptr_t, Variant> callables;
std::uintptr_t lastNumber = 0;

Variant callableOf(void* context) {
    const std::scoped_lock lock(callablesMutex);
    const auto found = callables.find(reinterpret_cast<std::uintptr_t>(context));
    return found == callables.end() ? Variant() : found->second;
}

WsBool progress(double share, void* context) {
    const Variant argument(GDEXTENSION_VARIANT_TYPE_FLOAT, &share);
    const Variant answer = callableOf(context).call({&argument});
    const bool stops =
        answer.type() == GDEXTENSION_VARIANT_TYPE_BOOL && !read<bool>(answer.inside());
    return stops ? 0 : 1;
}

std::int32_t price(std::int32_t x, std::int32_t y, void* context) {
    const WsCell cell{x, y};
    const Variant argument(GDEXTENSION_VARIANT_TYPE_VECTOR2I, &cell);
    const Variant answer = callableOf(context).call({&argument});
    if (answer.type() == GDEXTENSION_VARIANT_TYPE_INT) {
        const auto penalty = read<std::int64_t>(answer.inside());
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(penalty, -1, INT32_MAX));
    }
    engine.printError("A price must take a Vector2i and return an int, and its WsQuery must be "
                      "kept until it is answered. The cell counts as blocked.",
                      "price", "Waysmith", 0, 0);
    return -1;
}

WsBool sink(const std::uint8_t* bytes, std::uint32_t count, void* context) {
    const Type list{Kind::Byte, 1, "", -1, true};
    const Variant argument = raiseList(list, reinterpret_cast<const std::byte*>(bytes), count);
    const Variant answer = callableOf(context).call({&argument});
    if (answer.type() == GDEXTENSION_VARIANT_TYPE_BOOL) return read<bool>(answer.inside()) ? 1 : 0;
    engine.printError("A sink must take a PackedByteArray and return a bool, and must outlast its "
                      "recorder. The recording ends here.",
                      "sink", "Waysmith", 0, 0);
    return 0;
}

} // namespace

Callback::Callback(Variant callable) {
    if (callable.isNullCallable()) return;
    const std::scoped_lock lock(callablesMutex);
    number_ = ++lastNumber;
    callables.emplace(number_, std::move(callable));
}

Callback::~Callback() {
    // It is freed after the lock, as it may hold the last reference to another query.
    decltype(callables)::node_type removed;
    const std::scoped_lock lock(callablesMutex);
    removed = callables.extract(number_);
}

void Callback::lower(Kind kind, void* function, void* context) const {
    if (number_ == 0) return;
    write(context, number_);
    if (kind == Kind::Price)
        write<WsPrice>(function, price);
    else if (kind == Kind::Sink)
        write<WsSink>(function, sink);
    else
        write<WsProgress>(function, progress);
}

} // namespace waysmith::godot
