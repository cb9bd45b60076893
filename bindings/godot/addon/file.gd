@tool
class_name WaysmithFile
extends Resource
## A [code].wsnav[/code] or [code].wslevel[/code] file. As a resource, it is exported with the game.

## The file's contents.
@export_storage var bytes: PackedByteArray
## Whether it is a [code].wsnav[/code].
@export_storage var is_baked := true
