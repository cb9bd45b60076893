#include "support/catch_runner.hpp"

int main(int argc, char** argv) {
    return waysmith::test::runTests(argc, argv);
}
