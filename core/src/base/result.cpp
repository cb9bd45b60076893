#include <waysmith/base/result.hpp>

namespace waysmith {

std::string Error::text() const {
    std::string place = file;
    if (line > 0) place += (file.empty() ? "line " : ":") + std::to_string(line);
    return place.empty() ? cause : place + ": " + cause;
}

} // namespace waysmith
