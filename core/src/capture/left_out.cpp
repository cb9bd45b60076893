// All that there is of this folder in a build with WAYSMITH_CAPTURE off, so that a game's calls
// still compile.
#include <waysmith/capture/recorder.hpp>

namespace waysmith {
namespace {

Error leftOut() {
    return {"this build leaves recording out"};
}

} // namespace

struct Recorder::State {};

Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

// The header says how they are declared.
// NOLINTBEGIN(readability-convert-member-functions-to-static, performance-unnecessary-value-param)
Result<Recorder> Recorder::toFile(LiveNavigation& /*world*/,
                                  const std::filesystem::path& /*file*/) {
    return leftOut();
}
Result<Recorder> Recorder::toSink(LiveNavigation& /*world*/, CaptureSink /*sink*/) {
    return leftOut();
}
Result<Recorder> Recorder::inRing(LiveNavigation& /*world*/, std::size_t /*bytes*/) {
    return leftOut();
}
Result<Recorder> Recorder::forEditor(LiveNavigation& /*world*/, const ListenOptions& /*options*/) {
    return leftOut();
}

// No recorder can be made, so none of these is ever called.
Result<std::vector<std::byte>> Recorder::bytes() {
    return leftOut();
}
std::optional<Error> Recorder::save(const std::filesystem::path& /*file*/) {
    return leftOut();
}
std::string Recorder::address() const {
    return {};
}
std::string Recorder::token() const {
    return {};
}
bool Recorder::isAttached() const {
    return false;
}
std::optional<Error> Recorder::finish() {
    return leftOut();
}
// NOLINTEND(readability-convert-member-functions-to-static, performance-unnecessary-value-param)

} // namespace waysmith
