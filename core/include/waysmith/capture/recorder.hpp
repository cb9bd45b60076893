// Records a running world, so that the editor can show it and step through any of its searches.
#pragma once

#include <waysmith/bake/live_navigation.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace waysmith {

/// Takes the next bytes of a `.wscapture`, and returns false to end the recording. It is called on
/// any thread that asks a question, one at a time, and must not call the library.
using CaptureSink = std::function<bool(std::span<const std::byte> bytes)>;

inline constexpr std::size_t usualRingBytes = std::size_t{32} << 20U;
/// No longer capture is opened, so a recording to a file stops there.
inline constexpr std::size_t maxCaptureBytes = std::size_t{2000} << 20U;
inline constexpr std::uint16_t usualEditorPort = 7477;

struct ListenOptions {
    /// What an editor must give: from 8 to 64 bytes. Without one, a random one is made.
    std::string token{};
    std::uint16_t port = usualEditorPort; ///< 0 for any that is free.
    /// In numbers. Any other lets in other machines, over a link that is not encrypted.
    std::string address = "127.0.0.1";
};

/// While it lasts, it records the world's state and then every edit, question, order and tick: of
/// the world, of its maps on any thread, and of each `Simulation` on it. A world may have several.
/// Use it and destroy it on the world's thread. It keeps the world alive.
class Recorder {
public:
    /// Writes at the end of each frame, so a game that is killed loses at most one.
    static Result<Recorder> toFile(LiveNavigation& world, const std::filesystem::path& file);
    static Result<Recorder> toSink(LiveNavigation& world, CaptureSink sink);
    /// Keeps the latest part in so much memory, for `save` or `bytes`. It must be at least four
    /// times what the world and its agents take to save.
    static Result<Recorder> inRing(LiveNavigation& world, std::size_t bytes = usualRingBytes);
    /// Listens for an editor, and records only while one is attached. All of its work is done in
    /// `LiveNavigation::endFrame`, which never waits for the editor.
    static Result<Recorder> forEditor(LiveNavigation& world, const ListenOptions& options = {});
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder();

    /// What a ring holds now, as a `.wscapture`. It goes on recording. If the world has outgrown
    /// the ring, both give that error, and `save` still writes what was recorded until then.
    [[nodiscard]] Result<std::vector<std::byte>> bytes();
    std::optional<Error> save(const std::filesystem::path& file);

    /// What to give the editor, as in "127.0.0.1:7477". All three are only for `forEditor`.
    [[nodiscard]] std::string address() const;
    [[nodiscard]] std::string token() const;
    [[nodiscard]] bool isAttached() const;

    /// Ends the capture, as destroying it does. An error if some of it could not be written.
    std::optional<Error> finish();

private:
    struct State;
    explicit Recorder(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace waysmith
