#include "support/catch_runner.hpp"

#include <QCoreApplication>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return waysmith::test::runTests(argc, argv);
}
