// Plain arrays into and out of a FlatBuffer, with no copy on the way out.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <span>

namespace waysmith {

/// Empty if the array is absent or misaligned. Several stored values may make one `T`.
template <class T, class Stored>
std::span<const T> spanOf(const flatbuffers::Vector<Stored>* array) {
    if (array == nullptr || reinterpret_cast<std::uintptr_t>(array->Data()) % alignof(T) != 0)
        return {};
    return {reinterpret_cast<const T*>(array->Data()),
            array->size() * sizeof(std::remove_pointer_t<Stored>) / sizeof(T)};
}

/// An empty one is left out.
template <class Stored, class T>
flatbuffers::Offset<flatbuffers::Vector<Stored>> addArray(flatbuffers::FlatBufferBuilder& builder,
                                                          std::span<const T> values) {
    if (values.empty()) return 0;
    return builder.CreateVector(reinterpret_cast<const Stored*>(values.data()),
                                values.size_bytes() / sizeof(Stored));
}

} // namespace waysmith
