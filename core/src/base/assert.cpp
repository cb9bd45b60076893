#include <waysmith/base/assert.hpp>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace waysmith {

namespace {

void printAssertion(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: Waysmith's assertion failed: %s\n", file, line, condition);
}

std::atomic<AssertHandler> assertHandler = printAssertion;

} // namespace

AssertHandler setAssertHandler(AssertHandler handler) {
    return assertHandler.exchange(handler != nullptr ? handler : printAssertion);
}

void detail::failAssertion(const char* condition, const char* file, int line) {
    assertHandler.load()(condition, file, line);
    std::abort();
}

} // namespace waysmith
