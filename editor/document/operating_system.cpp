#include "document/operating_system.hpp"

#include <QThread>

#include <algorithm>
#include <array>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif
#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace waysmith::editor {

bool lacksDisplay() {
#ifdef Q_OS_LINUX
    return std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               qEnvironmentVariableIsEmpty);
#else
    return false;
#endif
}

bool errorsGoToTerminal() {
#ifdef Q_OS_WIN
    return _isatty(2) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

void yieldToTheWindow() {
#ifdef Q_OS_LINUX
    // Qt's priorities do nothing here, except the lowest, at which other programs would starve it.
    constexpr int niceness = 10;
    setpriority(PRIO_PROCESS, 0, niceness);
#else
    QThread::currentThread()->setPriority(QThread::LowPriority);
#endif
}

void keepSomeFreedMemory() {
#ifdef __GLIBC__
    constexpr int mebibyte = 1 << 20;
    // NOLINTBEGIN(concurrency-mt-unsafe): no other thread has started.
    mallopt(M_MMAP_THRESHOLD, 12 * mebibyte);
    mallopt(M_TRIM_THRESHOLD, 64 * mebibyte);
    // NOLINTEND(concurrency-mt-unsafe)
#endif
}

void returnFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace waysmith::editor
