// A game's listener, against editors that behave and editors that do not. All are on loopback.
#include "capture/editor_link.hpp"
#include "support/catch.hpp"
#include "support/seeded_game.hpp"

#include <waysmith/tools/captured/replay.hpp>
#include <waysmith/tools/captured/sent_edits.hpp>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/write.hpp>

#include <list>

namespace waysmith::test {
namespace {

constexpr std::string_view gameToken = "open sesame";

struct ListeningGame {
    LiveNavigation world = valueOf(LiveNavigation::create(*Level::create({200, 200})));
    Recorder recorder = valueOf(Recorder::forEditor(world, {std::string(gameToken), 0}));

    /// Loopback is quick, but not instant.
    bool playsUntil(const std::function<bool()>& isDone) {
        for (int frame = 0; frame < 5000 && !isDone(); ++frame) {
            wasEdited = world.endFrame() || wasEdited;
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return isDone();
    }

    bool wasEdited = false;
};

class MockEditor {
public:
    MockEditor(const ListeningGame& game, std::string_view first) {
        const std::string address = game.recorder.address();
        socket_.connect(
            {asio::ip::address_v4::loopback(),
             static_cast<std::uint16_t>(std::stoi(address.substr(address.find(':') + 1)))});
        socket_.non_blocking(true);
        send(first);
    }

    void send(std::string_view bytes) { asio::write(socket_, asio::buffer(bytes)); }
    void hangUp() { socket_.close(); }
    /// Returns whether the game has hung up.
    bool read() {
        std::array<char, 65'536> buffer{};
        asio::error_code code;
        while (!code)
            received.append(buffer.data(), socket_.read_some(asio::buffer(buffer), code));
        return code != asio::error::would_block;
    }

    std::string received;

private:
    asio::io_context context_;
    asio::ip::tcp::socket socket_{context_};
};

std::string paintingMessage(Cell cell) {
    return messageOf(std::array<WorldEdit, 1>{SetTerrain{cell, wall}});
}

} // namespace

TEST_CASE("an editor with the token follows a game and paints in it", "[attach]") {
    ListeningGame game;
    CHECK_THAT(game.recorder.address(), has("127.0.0.1:"));
    game.world.edit(SetTerrain{{1, 1}, swamp});
    MockEditor editor(game, valueOf(greetingToGame(gameToken)));
    REQUIRE(game.playsUntil([&] { return game.recorder.isAttached(); }));
    PathFinder().find(*game.world.costMap(), {{0, 0}, {9, 9}});
    editor.send(paintingMessage({999, 0}) + paintingMessage({5, 5}));
    REQUIRE(game.playsUntil([&] { return game.wasEdited; }));
    CHECK(game.world.level().cells.at({5, 5}) == wall);
    game.recorder.finish();
    REQUIRE(game.playsUntil([&] { return editor.read(); }));

    const CaptureReplay replay = valueOf(replayCapture(editor.received));
    const Capture& capture = replay.capture;
    CHECK(replay.mismatches == 0);
    CHECK(capture.isComplete());
    CHECK(capture.questions().size() == 1);
    CHECK(capture.editorBatches() == 2);
    CHECK_THAT(capture.refusals().front(), has("999,0 is outside"));
    CHECK(*capture.levelAt(capture.frames().size() - 1) == game.world.level());
}

TEST_CASE("a wrong token, another version and a web page are turned away", "[attach]") {
    ListeningGame game;
    MockEditor attached(game, valueOf(greetingToGame(gameToken)));
    REQUIRE(game.playsUntil([&] { return game.recorder.isAttached(); }));
    const auto answerTo = [&](const std::string& first) {
        MockEditor stranger(game, first + paintingMessage({5, 5}));
        REQUIRE(game.playsUntil([&] { return stranger.read(); }));
        return stranger.received;
    };
    const std::string right = valueOf(greetingToGame(gameToken));
    std::string newer = right;
    newer[4] = 2;
    for (const char* token : {"open sesamE", "open sesam", "open sesame!"})
        CHECK(refusalInAnswer(answerTo(valueOf(greetingToGame(token)))).value().cause ==
              "the game has another token");
    CHECK_THAT(refusalInAnswer(answerTo(newer)).value().cause, has("the game speaks version 1"));
    // Even a page that knows the token.
    CHECK(answerTo("POST / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n" + right).empty());
    CHECK(answerTo("GET / HTTP/1.1\r\nUpgrade: websocket\r\n\r\n" + right).empty());
    CHECK(!game.wasEdited);
    CHECK(game.recorder.isAttached());
    CHECK(!attached.read());
}

TEST_CASE("half a message changes nothing, and callers who say nothing keep no editor out",
          "[attach]") {
    ListeningGame game;
    std::list<MockEditor> silent;
    for (int count = 0; count < 9; ++count) {
        silent.emplace_back(game, "WSA");
        game.world.endFrame();
    }
    const std::string message = paintingMessage({5, 5});
    MockEditor editor(game, valueOf(greetingToGame(gameToken)) + message.substr(0, 9));
    REQUIRE(game.playsUntil([&] { return game.recorder.isAttached(); }));
    for (int frame = 0; frame < 20; ++frame)
        CHECK(!game.world.endFrame());
    SECTION("until its other half comes") {
        editor.send(message.substr(9));
        CHECK(game.playsUntil([&] { return game.wasEdited; }));
    }
    SECTION("nor does one that is damaged") {
        editor.send(std::string(message.size(), 'x'));
        CHECK(game.playsUntil([&] { return !game.recorder.isAttached(); }));
        CHECK(!game.wasEdited);
    }
    SECTION("nor an editor that vanishes, and another may take its place") {
        editor.hangUp();
        REQUIRE(game.playsUntil([&] { return !game.recorder.isAttached(); }));
        const MockEditor next(game, valueOf(greetingToGame(gameToken)));
        CHECK(game.playsUntil([&] { return game.recorder.isAttached(); }));
        CHECK(!game.wasEdited);
    }
}

TEST_CASE("an editor that stops reading is dropped, and the game goes on", "[attach]") {
    ListeningGame game;
    const MockEditor editor(game, valueOf(greetingToGame(gameToken)));
    REQUIRE(game.playsUntil([&] { return game.recorder.isAttached(); }));
    // On this one thread, a call that waited for the editor would never return.
    Simulation crowd = valueOf(Simulation::create(game.world));
    const std::string name(1'000'000, 'x');
    int megabytes = 0;
    for (; megabytes < 100 && game.recorder.isAttached(); ++megabytes) {
        crowd.setProfile(AgentId{0}, name);
        game.world.endFrame();
    }
    CHECK(megabytes > 32);
    CHECK(megabytes < 60);
}

TEST_CASE("a game listens only where it can, and with a token worth the name", "[attach]") {
    ListeningGame game;
    const std::string address = game.recorder.address();
    const auto taken = static_cast<std::uint16_t>(std::stoi(address.substr(address.find(':') + 1)));
    CHECK_THAT(errorOf(Recorder::forEditor(game.world, {.port = taken})),
               has("cannot listen on port"));
    CHECK_THAT(errorOf(Recorder::forEditor(game.world, {"short", 0})), has("from 8 to 64 bytes"));
    CHECK_THAT(errorOf(Recorder::forEditor(game.world, {{}, 0, "my pc"})),
               has("is not an address"));
    const std::string token = valueOf(Recorder::forEditor(game.world, {.port = 0})).token();
    CHECK(token.size() == 32);
    CHECK(token != valueOf(Recorder::forEditor(game.world, {.port = 0})).token());
}

TEST_CASE(
    "what a designer paints becomes edits that make the same level, and others that undo them",
    "[attach]") {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Level before = seed % 2 == 0
                                 ? levelWithRules(dice, sized(gridKinds.at(seed / 3), 70, 20))
                                 : randomFloors(dice, {14, 12}, 2);
        LiveNavigation world = valueOf(LiveNavigation::create(before));
        for (int count = 0; count < 60; ++count) {
            const WorldEdit edit = before.grid.hasFloors() && count % 9 == 0
                                       ? AddJoin{randomJoin(dice, before.grid)}
                                       : randomEdit(dice, world.level());
            if (!std::holds_alternative<AddObstacle>(edit)) world.edit(edit);
        }
        const Level& after = world.level();
        const auto isAlike = [](const Level& made, const Level& wanted) {
            return made.cells == wanted.cells && made.heights == wanted.heights &&
                   made.penalties == wanted.penalties && made.objects == wanted.objects &&
                   std::ranges::is_permutation(made.links, wanted.links) &&
                   std::ranges::is_permutation(made.joins, wanted.joins) &&
                   valueOf(editsBetween(made, wanted)).size() < 4;
        };
        for (const auto& [from, to] : {std::pair(&before, &after), {&after, &before}})
            CHECK(isAlike(withEdits(*from, valueOf(editsBetween(*from, *to))), *to));
    }
    const Level level = *Level::create({4, 4});
    Level changed = level;
    changed.terrains[0].penalty = 9;
    CHECK_THAT(errorOf(editsBetween(level, changed)), has("a running game takes only"));
}

} // namespace waysmith::test
