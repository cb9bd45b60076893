class_name WaysmithTileLayer
extends TileMapLayer
## A [TileMapLayer] that says which of its cells change, as Godot tells only a layer's own script.
##
## A [WaysmithTileMap] gives this script to a layer that has none. If yours has one, extend this,
## and call [code]super[/code] from any [code]_update_cells[/code] of your own.

## These cells were set or erased.
signal cells_changed(ids: Array[Vector2i])

var _is_telling := false


## Emits [signal cells_changed] now, instead of at the end of the frame.
func tell_changes() -> void:
	if not _is_telling:
		update_internals()


func _update_cells(coords: Array[Vector2i], _forced_cleanup: bool) -> void:
	if not coords.is_empty():
		_is_telling = true
		cells_changed.emit(coords)
		_is_telling = false
