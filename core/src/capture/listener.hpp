// The socket on which a game waits for an editor.
#pragma once

#include "capture/output.hpp"

namespace waysmith::capture {

class Listener : public Output {
public:
    /// An error in a browser, which cannot listen.
    static Result<std::unique_ptr<Listener>> open(const ListenOptions& options);

    std::string address{};
    std::string token{};
};

} // namespace waysmith::capture
