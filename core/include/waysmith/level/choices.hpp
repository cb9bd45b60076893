// How enumerations are spelt in files and on the command line.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/base/text.hpp>
#include <waysmith/level/level.hpp>

#include <vector>

namespace waysmith {

/// In the order of the enumeration. There is one for each enumeration that a level file holds.
template <class Choice>
const std::vector<std::string>& namesOf();

template <class Choice>
const std::string& spellingOf(Choice choice) {
    return namesOf<Choice>().at(static_cast<std::size_t>(choice));
}

/// In any letter case. The error lists the names.
Result<std::size_t> parseName(std::span<const std::string> names, std::string_view name);

template <class Choice>
Result<Choice> parseChoice(std::string_view name) {
    const auto index = parseName(namesOf<Choice>(), name);
    if (!index) return index.error();
    return static_cast<Choice>(*index);
}

} // namespace waysmith
