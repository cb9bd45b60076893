// One call of the C API: how it reads what it is given, gives its results, and fails.
#pragma once

#include <waysmith/base/executor.hpp>
#include <waysmith/base/result.hpp>
#include <waysmith/waysmith.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace waysmith::capi {

template <class T>
concept Sized = requires(T value) { value.size = 0U; };

/// A caller's array, whose items are smaller than `T` if it was built with an older header.
template <class T>
class Items {
public:
    using Value = std::remove_const_t<T>;
    using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;

    Items() = default;
    Items(T* first, std::size_t count, std::size_t stride)
        : first_(reinterpret_cast<Byte*>(first)), count_(count), stride_(stride) {}

    [[nodiscard]] std::size_t size() const { return count_; }

    /// Members that the caller's struct lacks are 0.
    Value operator[](std::size_t index) const {
        Value value{};
        if (index < count_) std::memcpy(&value, first_ + index * stride_, stride_);
        return value;
    }
    /// Does nothing past the end.
    void set(std::size_t index, Value value) const {
        if constexpr (Sized<Value>) value.size = static_cast<std::uint32_t>(stride_);
        if (index < count_) std::memcpy(first_ + index * stride_, &value, stride_);
    }

private:
    Byte* first_ = nullptr;
    std::size_t count_ = 0;
    std::size_t stride_ = 0;
};

/// It keeps the first fault and then hands out harmless stand-ins, so a function reads all that it
/// is given, and tests `failed` once before it changes anything.
class Call {
public:
    [[nodiscard]] bool failed() const { return status_ > WsSearching; }
    /// Keeps the message for `wsMessage`.
    void fail(WsStatus status, std::string_view message) noexcept;
    void refuse(std::string_view message) noexcept { fail(WsBadArgument, message); }
    void goesOnIf(bool isUnfinished) {
        if (isUnfinished && !failed()) status_ = WsSearching;
    }
    /// Tells the log hook of a failure.
    [[nodiscard]] WsStatus finish() const noexcept;

    /// These return whether the call is still sound.
    bool expect(bool holds, std::string_view message) {
        if (!holds) refuse(message);
        return !failed();
    }
    bool needs(std::initializer_list<const void*> pointers) {
        return expect(std::ranges::count(pointers, nullptr) == 0, "a pointer is null");
    }
    bool accept(const std::optional<Error>& fault, WsStatus status = WsBadArgument) {
        if (fault) fail(status, fault->text());
        return !failed();
    }
    template <class T>
    bool accept(const Result<T>& result, WsStatus status = WsBadArgument) {
        if (!result) fail(status, result.error().text());
        return !failed();
    }

    double number(double value, std::string_view name, double lowest, double highest);
    /// The core's enumerator with the same number.
    template <class Choice>
    Choice choice(std::int32_t value, std::string_view name, Choice last) {
        return static_cast<Choice>(
            static_cast<std::int32_t>(number(value, name, 0, static_cast<std::int32_t>(last))));
    }
    /// Null is empty.
    std::string_view text(const char* value);
    std::vector<std::string> names(const char* lines);

    template <class T>
    std::span<T> span(T* first, std::size_t count) {
        return count > 0 && needs({first}) ? std::span(first, count) : std::span<T>();
    }
    template <class T>
    Items<T> items(T* first, std::size_t count) {
        if (count == 0 || !needs({first})) return {};
        std::uint32_t stride = sizeof(T);
        if constexpr (Sized<std::remove_const_t<T>>) {
            std::memcpy(&stride, first, sizeof stride);
            if (!acceptSize(stride, sizeof(T), alignof(T))) return {};
        }
        return {first, count, stride};
    }
    template <class T>
    T one(const T* value) {
        return items(value, 1)[0];
    }

    /// Says how long a list is, and gives the room for it.
    template <class T>
    Items<T> list(std::size_t length, T* first, std::uint32_t capacity, std::uint32_t* count) {
        const Items<T> room = items(first, capacity);
        if (!needs({count})) return {};
        *count = static_cast<std::uint32_t>(length);
        if (length > capacity) fail(WsTooSmall, "the list is longer than the room for it");
        return room;
    }
    template <class Values, class T, class Convert>
    void give(const Values& values, T* first, std::uint32_t capacity, std::uint32_t* count,
              const Convert& convert) {
        const Items<T> room = list(values.size(), first, capacity, count);
        for (std::size_t index = 0; index < values.size() && index < room.size(); ++index)
            room.set(index, convert(values[index]));
    }
    template <class T>
    void give(std::span<const T> values, T* first, std::uint32_t capacity, std::uint32_t* count) {
        static_assert(!Sized<T>);
        const std::size_t room = list(values.size(), first, capacity, count).size();
        std::copy_n(values.begin(), std::min(room, values.size()), first);
    }
    void giveText(const std::string& value, char* first, std::uint32_t capacity,
                  std::uint32_t* count);
    /// Each with a line feed after it.
    void giveLines(std::span<const std::string> lines, char* first, std::uint32_t capacity,
                   std::uint32_t* count);
    /// An answer for each question, until one is refused.
    template <class Question, class Answer, class Ask>
    void answerEach(const Question* questions, std::uint32_t count, Answer* answers,
                    const Ask& ask) {
        const Items<const Question> asked = items(questions, count);
        const Items<Answer> room = items(answers, count);
        for (std::size_t index = 0; index < count && !failed(); ++index)
            room.set(index, ask(asked[index]));
    }

private:
    bool acceptSize(std::size_t size, std::size_t own, std::size_t alignment);

    WsStatus status_ = WsOk;
};

/// While one lasts, this thread is in the game's code, and may hold the locks that a call needs.
class InCallback {
public:
    InCallback();
    InCallback(const InCallback&) = delete;
    InCallback& operator=(const InCallback&) = delete;
    ~InCallback();

    static bool isActive();
};

/// Calls `work(call)`. No exception leaves it.
template <class Work>
WsStatus guarded(const Work& work) noexcept {
    Call call;
    if (!call.expect(!InCallback::isActive(), "a callback cannot call the library"))
        return call.finish();
#ifdef __cpp_exceptions
    try {
        work(call);
    } catch (const std::bad_alloc&) {
        call.fail(WsOutOfMemory, "there is not enough memory");
    } catch (const std::exception& fault) {
        call.refuse(fault.what());
    }
#else
    work(call);
#endif
    return call.finish();
}

/// The threads of `wsSetThreads`, or null for the caller's alone.
std::shared_ptr<Executor> sharedExecutor();

/// The options of long work, which keep their threads alive.
struct LongWork {
    LongWork(WsProgress progress, void* context);

    std::shared_ptr<Executor> threads = sharedExecutor();
    WorkOptions options{threads.get()};
};

} // namespace waysmith::capi
