// All that the editor and the command ask of the operating system without Qt. Each function works,
// or does nothing, on every system.
#pragma once

namespace waysmith::editor {

/// Whether Qt would abort for want of a display. It may be called before there is an application.
bool lacksDisplay();

bool errorsGoToTerminal();

/// Keeps the window quick on a machine with fewer cores than busy workers. For the calling thread,
/// which must be one of a pool's.
void yieldToTheWindow();

/// An edit copies the level's objects several times. If the C library gives those megabytes back to
/// the system in between, paging them in again takes longer than the edit. Call it first.
void keepSomeFreedMemory();

/// What a closed level's workers freed would otherwise stay with their threads.
void returnFreedMemory();

} // namespace waysmith::editor
