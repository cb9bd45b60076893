#include "support/catch_runner.hpp"

#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

namespace waysmith::test {

int runTests(int argc, char** argv) {
    return Catch::Session().run(argc, argv);
}

} // namespace waysmith::test
