// How the choices of a query are spelt in files and on the command line.
#pragma once

#include "base/text.hpp"

#include <waysmith/base/result.hpp>
#include <waysmith/level/query.hpp>

#include <vector>

namespace waysmith {

/// In the order of the enumeration.
template <class Choice>
const std::vector<std::string>& namesOf();
template <>
const std::vector<std::string>& namesOf<Algorithm>();
template <>
const std::vector<std::string>& namesOf<Heuristic>();
template <>
const std::vector<std::string>& namesOf<TieBreak>();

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
