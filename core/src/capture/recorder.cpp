#include "capture/journal.hpp"
#include "capture/listener.hpp"
#include "world/world.hpp"

#include <waysmith/base/files.hpp>

#include <cerrno>
#include <fstream>

namespace waysmith {
namespace {

Error writingFault(const std::filesystem::path& file) {
    return {"cannot be written: " + std::generic_category().message(errno), displayName(file)};
}

bool writeTo(std::ofstream& stream, std::span<const std::byte> bytes) {
    return !stream.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes))
                .flush()
                .fail();
}

} // namespace

struct Recorder::State {
    State(const LiveNavigation& shared, std::unique_ptr<capture::Output> own)
        : live(sharing(shared)), output(std::move(own)) {
        journal.attach(worldOf(live), *output);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): it visits only an event that it has just made.
    ~State() { journal.detach(worldOf(live), *output); }

    static Result<Recorder> start(std::unique_ptr<State> state) {
        if (auto fault = state->journal.whenFlushed([&] { return state->output->fault; }))
            return *fault;
        return Recorder(std::move(state));
    }

    LiveNavigation live;
    capture::Journal& journal = capture::Journal::of(worldOf(live));
    std::unique_ptr<capture::Output> output;
    const capture::RingOutput* ring = nullptr;
    const capture::Listener* listener = nullptr;
};

Recorder::Recorder(std::unique_ptr<State> state) : state_(std::move(state)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Result<Recorder> Recorder::toFile(LiveNavigation& world, const std::filesystem::path& file) {
    const auto stream = std::make_shared<std::ofstream>(file, std::ios::binary);
    if (!*stream) return writingFault(file);
    const auto write = [stream, file, room = maxCaptureBytes](
                           std::span<const std::byte> bytes) mutable -> std::optional<Error> {
        if (bytes.size() > room)
            return Error{"the capture has reached the limit of 2000 MB", displayName(file)};
        room -= bytes.size();
        return writeTo(*stream, bytes) ? std::nullopt : std::optional(writingFault(file));
    };
    return State::start(
        std::make_unique<State>(world, std::make_unique<capture::SinkOutput>(write)));
}

Result<Recorder> Recorder::toSink(LiveNavigation& world, CaptureSink sink) {
    if (!sink) return Error{"the sink is empty"};
    auto write = [sink = std::move(sink)](std::span<const std::byte> bytes) {
        return sink(bytes) ? std::nullopt : std::optional(Error{"the sink took no more"});
    };
    return State::start(
        std::make_unique<State>(world, std::make_unique<capture::SinkOutput>(std::move(write))));
}

Result<Recorder> Recorder::inRing(LiveNavigation& world, std::size_t bytes) {
    if (bytes > capture::maxBlockBytes) return Error{"a ring can have at most 1000 MB"};
    auto ring = std::make_unique<capture::RingOutput>(bytes);
    const capture::RingOutput* own = ring.get();
    auto state = std::make_unique<State>(world, std::move(ring));
    state->ring = own;
    return State::start(std::move(state));
}

Result<Recorder> Recorder::forEditor(LiveNavigation& world, const ListenOptions& options) {
    auto listener = capture::Listener::open(options);
    if (!listener) return listener.error();
    const capture::Listener* own = listener->get();
    auto state = std::make_unique<State>(world, *std::move(listener));
    state->listener = own;
    return State::start(std::move(state));
}

Result<std::vector<std::byte>> Recorder::bytes() {
    if (!state_ || state_->ring == nullptr) return Error{"only a ring keeps what it records"};
    return state_->journal.whenFlushed([&]() -> Result<std::vector<std::byte>> {
        if (state_->ring->fault) return *state_->ring->fault;
        return state_->ring->contents();
    });
}

std::optional<Error> Recorder::save(const std::filesystem::path& file) {
    if (!state_ || state_->ring == nullptr) return bytes().error();
    // A ring that has stopped still has what came before.
    const auto [contents, fault] = state_->journal.whenFlushed(
        [&] { return std::pair(state_->ring->contents(), state_->ring->fault); });
    std::ofstream stream(file, std::ios::binary);
    if (!stream || !writeTo(stream, contents)) return writingFault(file);
    return fault;
}

std::string Recorder::address() const {
    return state_ && state_->listener != nullptr ? state_->listener->address : "";
}

std::string Recorder::token() const {
    return state_ && state_->listener != nullptr ? state_->listener->token : "";
}

bool Recorder::isAttached() const {
    return state_ && state_->listener != nullptr &&
           state_->journal.whenFlushed([&] { return state_->listener->isOpen(); });
}

std::optional<Error> Recorder::finish() {
    if (!state_) return std::nullopt;
    const std::unique_ptr<State> state = std::move(state_);
    state->journal.detach(worldOf(state->live), *state->output);
    return state->output->fault;
}

} // namespace waysmith
