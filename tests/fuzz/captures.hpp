// The fuzzer's way into a capture, and into what a game takes from an editor.
#pragma once

#include <string>

namespace waysmith {

void readCapture(const std::string& input);
void listenTo(const std::string& input);

} // namespace waysmith
