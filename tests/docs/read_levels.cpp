// Takes a level on each line, and answers with a line: "ok", or why the reader refuses it.
#include <waysmith/level/level_file.hpp>

#include <algorithm>
#include <iostream>

// NOLINTNEXTLINE(bugprone-exception-escape): one that escapes fails the test, as it should.
int main() {
    for (std::string text; std::getline(std::cin, text);) {
        const auto level = waysmith::parseLevel(text);
        std::string answer = level ? "ok" : level.error().cause;
        std::ranges::replace(answer, '\n', ' ');
        std::cout << answer << '\n';
    }
}
