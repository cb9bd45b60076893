#include "calls.hpp"

#include "values.hpp"

#include <algorithm>
#include <optional>

namespace waysmith::godot {
namespace {

bool isResult(const Parameter& parameter) {
    return parameter.role == Role::Result || parameter.role == Role::Found;
}

class Call {
public:
    explicit Call(const Function& function)
        : function_(function), slots_(function.parameters.size()) {}

    void pass(std::span<const Variant* const> arguments) {
        auto argument = arguments.begin();
        for (std::size_t index = 0; index < slots_.size(); ++index) {
            const Parameter& parameter = function_.parameters[index];
            if (!isPassed(parameter)) continue;
            try {
                lower(index, **argument++);
            } catch (const Refusal& refusal) {
                throw Refusal(std::string(parameter.name) + ": " + refusal.what());
            }
        }
    }

    Variant run() {
        // Most lists fit, and no page of it is touched that a list does not reach.
        constexpr std::size_t firstBytes = 65536;
        makeRoom([](const Type& type) { return firstBytes / type.size; });
        const std::uint64_t failures = lastOutcome().failures;
        Slot result = function_.invoke(slots_.data());
        if (!function_.givesStatus) return raiseItem(function_.result, &result);
        while (read<WsStatus>(&result) == WsTooSmall) {
            makeRoom([this](const Type&) { return found_; });
            result = function_.invoke(slots_.data());
        }
        const auto status = read<WsStatus>(&result);
        lastOutcome().status = status;
        const bool worked = status == WsOk || status == WsSearching;
        // The log does not hear of a call that is made from a callback.
        if (!worked && lastOutcome().failures == failures) fail(status, wsMessage());
        if (worked) releaseLeftOvers();
        if (worked && released_ != nullptr) released_->isReleased = true;
        if (std::ranges::none_of(function_.parameters, isResult))
            return raiseItem(function_.result, &result);
        if (!worked) return nothingOf(resultOf(function_));
        Variant made = results();
        if (isCallbackKept_) instanceIn(made)->callback = std::move(callback_);
        return made;
    }

private:
    void lower(std::size_t index, const Variant& value) {
        const auto& [name, role, type, partner] = function_.parameters[index];
        if (type.isList) {
            const LoweredList list = lowerList(type, value, scratch_);
            if (counted_ == partner && countAt(partner) != list.count)
                throw Refusal("it must be as long as the list before it");
            counted_ = partner;
            write(&slots_[index], list.items);
            write(&slots_[partner], list.count);
        } else if (type.kind == Kind::Progress || type.kind == Kind::Sink) {
            callback_ = std::make_unique<Callback>(converted(type, value));
            isCallbackKept_ = type.kind == Kind::Sink;
            callback_->lower(type.kind, &slots_[index], &slots_[partner]);
        } else if (role == Role::Pointed) {
            std::byte* item = scratch_.items(type, 1);
            lowerItem(type, value, item, scratch_);
            write(&slots_[index], item);
        } else {
            lowerItem(type, value, &slots_[index], scratch_);
            if (role == Role::Released) released_ = instanceIn(value);
        }
    }

    template <class Capacity>
    void makeRoom(Capacity capacityFor) {
        for (std::size_t index = 0; index < slots_.size(); ++index) {
            const auto& [name, role, type, partner] = function_.parameters[index];
            if (role == Role::Found) {
                if (!isPassed(function_.parameters[partner]))
                    write(&slots_[partner], static_cast<std::uint32_t>(capacityFor(type)));
                write(&slots_[partner + 1], &found_);
            }
            if (isResult(function_.parameters[index]))
                write(&slots_[index], scratch_.items(type, type.isList ? countAt(partner) : 1));
        }
    }

    [[nodiscard]] std::uint32_t countAt(std::size_t index) const {
        return read<std::uint32_t>(&slots_[index]);
    }

    [[nodiscard]] Variant raise(std::size_t index) const {
        const auto& [name, role, type, partner] = function_.parameters[index];
        const auto* items = read<const std::byte*>(&slots_[index]);
        if (!type.isList) return raiseItem(type, items);
        return raiseList(type, items, role == Role::Found ? found_ : countAt(partner));
    }

    [[nodiscard]] Variant results() const {
        const auto count = std::ranges::count_if(function_.parameters, isResult);
        Variant several;
        if (count > 1) {
            several = Variant::make(GDEXTENSION_VARIANT_TYPE_ARRAY);
            several.resize(static_cast<std::size_t>(count));
        }
        GDExtensionInt place = 0;
        for (std::size_t index = 0; index < slots_.size(); ++index) {
            if (!isResult(function_.parameters[index])) continue;
            if (count == 1) return raise(index);
            *static_cast<Variant*>(engine.arrayItem(several.inside(), place++)) = raise(index);
        }
        return several;
    }

    const Function& function_;
    std::vector<Slot> slots_;
    Scratch scratch_;
    std::optional<std::size_t> counted_; // The parameter that the last list filled.
    std::unique_ptr<Callback> callback_;
    bool isCallbackKept_ = false;
    Instance* released_ = nullptr;
    std::uint32_t found_ = 0;
};

} // namespace

Outcome& lastOutcome() {
    thread_local Outcome outcome;
    return outcome;
}

void fail(WsStatus status, const char* message) {
    Outcome& outcome = lastOutcome();
    outcome.status = status;
    outcome.message = message;
    ++outcome.failures;
    const std::string text = std::string("Waysmith refused ") + outcome.function + ": " + message;
    engine.printError(text.c_str(), outcome.function, "Waysmith", 0, 0);
}

bool isPassed(const Parameter& parameter) {
    return parameter.role != Role::Filled && !isResult(parameter);
}

Type resultOf(const Function& function) {
    const auto count = std::ranges::count_if(function.parameters, isResult);
    if (count == 0) return function.result;
    return count == 1 ? std::ranges::find_if(function.parameters, isResult)->type
                      : Type{Kind::Several};
}

Variant callFunction(const Function& function, std::span<const Variant* const> arguments) {
    Call call(function);
    call.pass(arguments);
    return call.run();
}

} // namespace waysmith::godot
