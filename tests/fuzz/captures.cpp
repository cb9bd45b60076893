#include "fuzz/captures.hpp"

#include "bake/envelope.hpp"
#include "capture/editor_link.hpp"
#include "world/world.hpp"

#include <waysmith/tools/captured/asking_again.hpp>
#include <waysmith/tools/captured/profiling.hpp>
#include <waysmith/tools/captured/replay.hpp>

namespace waysmith {
namespace {

/// No mutation would get past a checksum.
std::string withChecksums(std::string bytes, std::size_t first) {
    while (first < bytes.size()) {
        const capture::NextBlock block(std::string_view(bytes).substr(first), bytes.size());
        if (block.values.data() == nullptr) break;
        writeChecksum(std::as_writable_bytes(std::span(bytes)).subspan(first, block.size));
        first += block.size;
    }
    return bytes;
}

/// Those are trusted, as a save's are. Agents that the calls add are not.
bool hasSavedAgents(std::string_view bytes) {
    for (bytes.remove_prefix(capture::headerBytes);;) {
        const capture::NextBlock block(bytes, bytes.size());
        if (block.state != capture::NextBlock::State::Whole) return false;
        Archive events(block.values);
        for (capture::Event event; !events.isAtEnd() && !events.fault();) {
            describe(events, event);
            const auto* keyframe = std::get_if<capture::Keyframe>(&event);
            if (keyframe == nullptr) continue;
            Archive saved(keyframe->saved);
            std::size_t simulations = 0;
            if (World::loadLevel(saved)) saved(simulations);
            if (simulations > 0) return true;
        }
        bytes.remove_prefix(block.size);
    }
}

} // namespace

void readCapture(const std::string& input) {
    const std::string bytes = withChecksums(input, capture::headerBytes);
    Capture capture;
    capture.append(bytes);
    if (!capture.hasBegun() || capture.grid().cellCount() > 20'000) return;
    for (const std::size_t frame : {capture.frames().size() - 1, capture.frames().size() / 2}) {
        std::ignore = asOwnLevel(*capture.levelAt(frame)).fault();
        std::ignore = capture.unitsAt(frame);
    }
    std::ignore = habitsIn(capture.questions());
    if (auto asked =
            capture.questions().empty() ? Error() : capture.asked(capture.questions().size() - 1))
        std::ignore = levelWithQuestion(*asked, "last").fault();
    if (!hasSavedAgents(bytes)) std::ignore = replayCapture(bytes);
}

void listenTo(const std::string& input) {
    static const std::string token = "open sesame";
    const std::string greeting = capture::greetingWith(token);
    // Most inputs are to get past the greeting.
    const std::string bytes = input.size() % 8 == 0 ? input : greeting + withChecksums(input, 0);
    Level level = *Level::create(Grid{12, 9}.withFloors(2));
    level.objects = {{.id = ObjectId{1}, .at = {3.5, 3.5}, .body = Door()}};
    LiveNavigation world = *LiveNavigation::create(level);
    capture::EditorMessages messages(token);
    constexpr std::size_t piece = 61;
    for (std::size_t first = 0; first < bytes.size(); first += piece) {
        for (const std::vector<WorldEdit>& edits :
             messages.take(std::string_view(bytes).substr(first, piece))) {
            world.edit(edits);
            PathFinder().find(*world.costMap(), {{0, 0}, {11, 8}});
            world.sight();
        }
    }
    if (world.level().fault()) std::abort();
}

} // namespace waysmith
