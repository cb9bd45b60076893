// Keeps the window quick on a machine with fewer cores than busy workers.
#pragma once

#include <QThread>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

namespace waysmith::editor {

/// For the calling thread, which must be one of a pool's.
inline void yieldToTheWindow() {
#ifdef Q_OS_LINUX
    // Qt's priorities do nothing here, except the lowest, at which other programs would starve it.
    constexpr int niceness = 10;
    setpriority(PRIO_PROCESS, 0, niceness);
#else
    QThread::currentThread()->setPriority(QThread::LowPriority);
#endif
}

} // namespace waysmith::editor
