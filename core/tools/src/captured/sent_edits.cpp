#include "capture/editor_link.hpp"
#include "world/world.hpp"

#include <waysmith/level/members.hpp>
#include <waysmith/tools/captured/sent_edits.hpp>

namespace waysmith {
namespace {

template <class Edit, class Value>
void addCellEdits(const Level& level, const Layer<Value>& before, const Layer<Value>& after,
                  std::vector<WorldEdit>& edits) {
    for (const std::size_t chunk : after.chunksUnlike(before)) {
        forEachCell(after.chunkBounds(chunk), [&](Cell cell) {
            if (before.at(cell) != after.at(cell) && level.grid.isOnAFloor(cell))
                edits.emplace_back(Edit{cell, after.at(cell)});
        });
    }
}

/// Removing one takes all between its two cells, so those that stay are added again.
template <class Remove, class Add, class Entry>
void addListEdits(const std::vector<Entry>& before, const std::vector<Entry>& after,
                  std::vector<WorldEdit>& edits) {
    using Ends = std::array<std::pair<int, int>, 2>;
    std::map<Ends, std::array<std::vector<Entry>, 2>> between;
    if (before == after) return;
    for (const bool isAfter : {false, true}) {
        for (const Entry& own : isAfter ? after : before) {
            const auto [low, high] =
                std::minmax({std::pair(own.from.x, own.from.y), std::pair(own.to.x, own.to.y)});
            between[{low, high}].at(isAfter ? 1 : 0).push_back(own);
        }
    }
    for (const auto& [ends, lists] : between) {
        if (lists[0] == lists[1]) continue;
        for (const Entry& own : lists[0])
            edits.emplace_back(Remove{own.from, own.to});
        for (const Entry& own : lists[1])
            edits.emplace_back(Add{own});
    }
}

} // namespace

Result<std::vector<WorldEdit>> editsBetween(const Level& before, const Level& after) {
    Level rest = before;
    std::vector<WorldEdit> edits;
    for (std::size_t index = 0; index < std::min(rest.objects.size(), after.objects.size());
         ++index) {
        auto* old = std::get_if<Door>(&rest.objects[index].body);
        const auto* door = after.objects[index].as<Door>();
        if (old != nullptr && door != nullptr && std::exchange(old->open, door->open) != door->open)
            edits.emplace_back(SetDoor{after.objects[index].id, door->open});
    }
    std::tie(rest.cells, rest.heights, rest.penalties, rest.links, rest.barriers, rest.joins) =
        std::tie(after.cells, after.heights, after.penalties, after.links, after.barriers,
                 after.joins);
    if (!LevelChange::between(rest, after).empty())
        return Error{"a running game takes only painted cells, heights, costs, thin walls, links, "
                     "ramps, and doors that open or shut"};
    addCellEdits<SetTerrain>(after, before.cells, after.cells, edits);
    addCellEdits<SetHeight>(after, before.heights, after.heights, edits);
    addCellEdits<SetPenalty>(after, before.penalties, after.penalties, edits);
    addListEdits<RemoveLinks, AddLink>(before.links, after.links, edits);
    addListEdits<RemoveBarrier, AddBarrier>(before.barriers, after.barriers, edits);
    addListEdits<RemoveJoin, AddJoin>(before.joins, after.joins, edits);
    return edits;
}

Level withEdits(const Level& level, std::span<const WorldEdit> edits) {
    World world(level);
    std::vector<WorldEdit> fitting;
    std::ranges::copy_if(edits, std::back_inserter(fitting), [&](const WorldEdit& edit) {
        return !world.faultIn({&edit, 1});
    });
    world.edit(fitting);
    return world.level();
}

Result<std::string> greetingToGame(std::string_view token) {
    if (token.size() < capture::leastTokenBytes || token.size() > capture::mostTokenBytes)
        return Error{"a token has from 8 to 64 characters"};
    return capture::greetingWith(token);
}

std::optional<Error> refusalInAnswer(std::string_view answer) {
    if (answer.starts_with(capture::fileMark)) return std::nullopt;
    if (answer.starts_with(capture::wrongTokenMark)) return Error{"the game has another token"};
    if (!answer.starts_with(capture::wrongVersionMark))
        return Error{"what listens there is not a game that uses Waysmith"};
    return Error{"the game speaks version " + std::to_string(capture::versionIn(answer)) +
                 " of captures, and this editor version " + std::to_string(capture::formatVersion)};
}

std::vector<std::span<const WorldEdit>> batchesOf(std::span<const WorldEdit> edits) {
    // About what a game reads in a frame.
    constexpr std::size_t most = 4096;
    std::vector<std::span<const WorldEdit>> batches;
    for (std::size_t first = 0; first < edits.size(); first += most)
        batches.push_back(edits.subspan(first, std::min(most, edits.size() - first)));
    return batches;
}

std::string messageOf(std::span<const WorldEdit> batch) {
    return capture::blockOfEdits({batch.begin(), batch.end()});
}

} // namespace waysmith
