// The version of the headers that a plugin is built against. The host loads no other.
#pragma once

// A plugin shares the layout of every public type with the host, so the release is followed by a
// digest of all public headers.
#define WAYSMITH_PLUGIN_VERSION "0.2.0+aff1805e"
