// Runs the tests that the command line selects.
#pragma once

namespace waysmith::test {

int runTests(int argc, char** argv);

} // namespace waysmith::test
