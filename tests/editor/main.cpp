#include "support/catch_runner.hpp"
#include "support/window_driver.hpp"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    const QTemporaryDir settings;
    waysmith::test::isolateApplication(settings.path());
    const QApplication application(argc, argv);
    return waysmith::test::runTests(argc, argv);
}
