// Where the public test data is. It is other people's, so it is not part of the project.
#pragma once

#include "host/formats.hpp"

#include <QDir>

namespace waysmith::test {

inline QString publicDataFolder() {
    return QDir::cleanPath(
        qEnvironmentVariable("WAYSMITH_TEST_DATA", WAYSMITH_SOURCE_DIR "/../shared/data"));
}

inline bool hasPublicData() {
    return QDir(publicDataFolder() + "/movingai").exists();
}

inline QString missingDataMessage() {
    return "no Moving AI maps in " + publicDataFolder() +
           "/movingai; set WAYSMITH_TEST_DATA to the folder that holds movingai/";
}

} // namespace waysmith::test
