// What an editor and a game say to each other, apart from the sockets.
//
// The editor begins with a greeting of fixed size. The game answers with a capture, or with the
// header of a refusal. From then on each of the editor's blocks is one batch of edits.
#pragma once

#include "capture/events.hpp"

namespace waysmith::capture {

inline constexpr std::string_view greetingMark = "WSAT";
inline constexpr std::string_view wrongTokenMark = "WSNT";
inline constexpr std::string_view wrongVersionMark = "WSNV";
inline constexpr std::size_t leastTokenBytes = 8;
inline constexpr std::size_t mostTokenBytes = 64;
inline constexpr std::size_t maxEditBlockBytes = std::size_t{4} << 20U;

std::string greetingWith(std::string_view token);
std::string blockOfEdits(std::vector<WorldEdit> edits);

/// The game's side of one connection.
class EditorMessages {
public:
    enum class State : std::uint8_t { Greeting, Accepted, Refused };

    explicit EditorMessages(std::string_view token) : greeting_(greetingWith(token)) {}

    /// Returns the batches that these bytes complete.
    std::vector<std::vector<WorldEdit>> take(std::string_view bytes);

    [[nodiscard]] State state() const { return state_; }
    /// What to say before hanging up. What is not an editor is told nothing.
    [[nodiscard]] const std::string& refusal() const { return refusal_; }

private:
    void checkGreeting();

    std::string greeting_;
    std::string received_;
    std::string refusal_;
    State state_ = State::Greeting;
};

} // namespace waysmith::capture
