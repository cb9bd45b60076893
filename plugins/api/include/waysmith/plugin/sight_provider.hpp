// The interface of a plugin that adds a way to lift the fog: the core's own `SightProvider`, so a
// game can link the same class and hand it to `SightWorld::create`.
#pragma once

#include <waysmith/plugin/version.hpp>
#include <waysmith/sight/provider.hpp>

#include <QtPlugin>

#define WAYSMITH_SIGHT_PROVIDER_IID "waysmith.SightProvider/" WAYSMITH_PLUGIN_VERSION
Q_DECLARE_INTERFACE(waysmith::SightProvider, WAYSMITH_SIGHT_PROVIDER_IID)
