#include "capi/call.hpp"

#include <waysmith/base/assert.hpp>
#include <waysmith/base/text.hpp>

#include <array>
#include <mutex>

namespace waysmith::capi {
namespace {

// A fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 1024> latestMessage{};
thread_local int callbackDepth = 0;

struct Hooks {
    std::mutex logMutex;
    WsLogHandler log = nullptr;
    void* logContext = nullptr;
    std::mutex threadsMutex;
    std::shared_ptr<Executor> threads;
};

/// Never destroyed, as a finalizer may call while the program ends.
Hooks& hooks() {
    static auto* const all = new Hooks;
    return *all;
}

} // namespace

void Call::fail(WsStatus status, std::string_view message) noexcept {
    if (failed()) return;
    status_ = status;
    std::size_t length = std::min(message.size(), latestMessage.size() - 1);
    while (length > 0 && length < message.size() && (message[length] & 0xc0) == 0x80)
        --length; // Not within a character.
    std::copy_n(message.begin(), length, latestMessage.begin());
    latestMessage[length] = '\0';
}

WsStatus Call::finish() const noexcept {
    if (!failed() || status_ == WsNoPath || status_ == WsTooSmall || InCallback::isActive())
        return status_;
    const std::scoped_lock lock(hooks().logMutex);
    if (hooks().log == nullptr) return status_;
    const auto message = latestMessage;
    const InCallback inside;
    hooks().log(status_, message.data(), hooks().logContext);
    latestMessage = message;
    return status_;
}

double Call::number(double value, std::string_view name, double lowest, double highest) {
    if (value >= lowest && value <= highest) return value;
    refuse(inQuotes(name) + " must be from " + shortNumber(lowest) + " to " + shortNumber(highest) +
           ", not " + shortNumber(value));
    return std::clamp(0.0, lowest, highest);
}

std::string_view Call::text(const char* value) {
    return value != nullptr && expect(isValidUtf8(value), "a text is not UTF-8") ? value : "";
}

std::vector<std::string> Call::names(const char* lines) {
    std::vector<std::string> all;
    for (std::string_view rest = text(lines); !rest.empty();) {
        const std::string_view name = rest.substr(0, rest.find('\n'));
        if (!name.empty()) all.emplace_back(name);
        rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
    return all;
}

void Call::giveText(const std::string& value, char* first, std::uint32_t capacity,
                    std::uint32_t* count) {
    give(std::span(value.c_str(), value.size() + 1), first, capacity, count);
    if (status_ == WsTooSmall && capacity > 0) first[capacity - 1] = '\0';
}

void Call::giveLines(std::span<const std::string> lines, char* first, std::uint32_t capacity,
                     std::uint32_t* count) {
    giveText(joined(lines, "\n") + (lines.empty() ? "" : "\n"), first, capacity, count);
}

bool Call::acceptSize(std::size_t size, std::size_t own, std::size_t alignment) {
    if (size == 0 || size % alignment != 0) {
        refuse("a struct's size must be set to its sizeof, not " + std::to_string(size));
    } else if (size > own) {
        refuse("a struct's size is " + std::to_string(size) + ", but this library knows only " +
               std::to_string(own) + " bytes of it; use a newer one");
    }
    return !failed();
}

InCallback::InCallback() {
    ++callbackDepth;
}

InCallback::~InCallback() {
    --callbackDepth;
}

bool InCallback::isActive() {
    return callbackDepth > 0;
}

std::shared_ptr<Executor> sharedExecutor() {
    const std::scoped_lock lock(hooks().threadsMutex);
    return hooks().threads;
}

LongWork::LongWork(WsProgress progress, void* context) {
    if (progress == nullptr) return;
    options.progress = [=](double share) {
        const InCallback inside;
        return progress(share, context) != 0;
    };
}

} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

uint32_t wsVersion() {
    return WS_VERSION;
}

const char* wsMessage() {
    return latestMessage.data();
}

WsStatus wsSetLogHandler(WsLogHandler handler, void* context) {
    return guarded([&](Call& /*call*/) {
        const std::scoped_lock lock(hooks().logMutex);
        hooks().log = handler;
        hooks().logContext = context;
    });
}

void wsSetAssertHandler(WsAssertHandler handler) {
    setAssertHandler(handler);
}

WsStatus wsSetThreads(uint32_t count) {
    return guarded([&](Call& call) {
        call.number(count, "count", 0, 256);
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
        count = 1;
#endif
        if (call.failed()) return;
        std::shared_ptr<Executor> threads;
        if (count != 1) threads = std::make_shared<ThreadExecutor>(count);
        const std::scoped_lock lock(hooks().threadsMutex);
        hooks().threads.swap(threads);
    });
}
