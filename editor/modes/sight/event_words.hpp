// Events and sightings in a designer's words.
#pragma once

#include <waysmith/sight/sight_world.hpp>

#include <QCoreApplication>

namespace waysmith::editor {

class EventWords {
    Q_DECLARE_TR_FUNCTIONS(EventWords)

public:
    static QString of(const Level& level, const SightEvent& event);
    static QString of(const Level& level, const Sighting& sighting);
};

} // namespace waysmith::editor
