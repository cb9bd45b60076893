// What an editor sends to a running game.
#pragma once

#include <waysmith/level/edits.hpp>

namespace waysmith {

/// The edits that turn one level into the other. An error if they differ in what a game cannot
/// change by edits.
Result<std::vector<WorldEdit>> editsBetween(const Level& before, const Level& after);
/// Those that no longer fit the level are left out.
Level withEdits(const Level& level, std::span<const WorldEdit> edits);

/// An editor's first bytes.
Result<std::string> greetingToGame(std::string_view token);
/// The size of a game's answer to that, and what it means unless it begins a capture.
inline constexpr std::size_t gameAnswerBytes = 8;
std::optional<Error> refusalInAnswer(std::string_view answer);

/// One message for each batch. None is longer than a game takes, and each gets one answer.
std::vector<std::span<const WorldEdit>> batchesOf(std::span<const WorldEdit> edits);
std::string messageOf(std::span<const WorldEdit> batch);

} // namespace waysmith
