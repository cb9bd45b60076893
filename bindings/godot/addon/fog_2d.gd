class_name WaysmithFog2D
extends Node2D
## Fog of war: it remembers what its viewers have seen, and darkens the rest of the map.

const CellOverlay := preload("cell_overlay.gd")

## Without one, it takes the nearest in the scene.
@export var world: WaysmithWorld
## The eyes that clear it.
@export var viewers: Array[WaysmithVision2D] = []
## The time between two looks.
@export_range(0.0, 1.0, 0.01, "suffix:s") var interval := 0.05
## Over cells that were never seen.
@export var unknown_color := Color(0.0, 0.0, 0.0, 1.0):
	set(value):
		unknown_color = value
		_set_palette()
## Over cells that were seen before.
@export var explored_color := Color(0.0, 0.0, 0.0, 0.5):
	set(value):
		explored_color = value
		_set_palette()

## For the calls of [Waysmith]. It is replaced with the map's navigation.
var fog: WsFog

var _overlay := CellOverlay.new(true)
var _map: WaysmithMap
var _navigation: WsNavigation
var _block: WsRect
var _corner := Vector2i.ZERO
var _time := 0.0
var _next_look := 0.0


func _init() -> void:
	add_child(_overlay, false, INTERNAL_MODE_FRONT)
	_set_palette()


func _ready() -> void:
	if world == null:
		world = WaysmithWorld.find(self)


func _process(delta: float) -> void:
	_time += delta
	if not _prepare():
		return
	_overlay.global_transform = world.get_cell_transform()
	if _time >= _next_look:
		_next_look = _time + interval
		reveal()


## Has the viewers look now.
func reveal() -> void:
	if not _prepare():
		return
	var views: Array[WsView] = []
	for viewer in viewers:
		var view := viewer.get_view() if is_instance_valid(viewer) else null
		if view != null:
			views.append(view)
	Waysmith.reveal_fog(fog, _time, views)
	if is_visible_in_tree():
		_overlay.set_cells(_map, Waysmith.get_fog_block(fog, _block))


## What is known of the cell at a global position.
func get_state(at: Vector2) -> Waysmith.FogState:
	if not _prepare():
		return Waysmith.FOG_UNKNOWN
	var on_map := world.get_cell_transform().affine_inverse() * at
	for cell in Waysmith.positions_to_cells(_navigation, [on_map]):
		if cell.x >= 0:
			return Waysmith.inspect_fog(fog, [cell])[0].state
	return Waysmith.FOG_UNKNOWN


## What it remembers, for a saved game.
func save() -> Dictionary:
	if not _prepare():
		return {}
	return _remembered()


## Takes what [method save] gave in place of what it knows, even if the tile map has grown since.
func restore(saved: Dictionary) -> void:
	var area: Variant = saved.get("area")
	var states: Variant = saved.get("states")
	if area is not Rect2i or states is not PackedByteArray or states.size() != area.get_area():
		push_error("This is not what a WaysmithFog2D saved.")
	elif _prepare():
		fog = Waysmith.new_fog(_navigation, [])
		_recall(area, states)


func _prepare() -> bool:
	if not is_instance_valid(world) or not world.has_navigation():
		return false
	if _navigation != world.map.navigation:
		var before := _remembered() if _map == world.map and fog != null else {}
		_map = world.map
		_navigation = _map.navigation
		_block = _map.get_block()
		var painted := _map as WaysmithPaintedMap
		_corner = Vector2i.ZERO if painted == null else painted.get_bounds().position
		_next_look = 0.0
		fog = Waysmith.new_fog(_navigation, [])
		if not before.is_empty():
			restore(before)
	return fog != null


func _remembered() -> Dictionary:
	var area := Rect2i(_corner, Vector2i(_block.width, _block.height))
	return {"area": area, "states": Waysmith.get_fog_block(fog, _block)}


func _recall(area: Rect2i, states: PackedByteArray) -> void:
	var seen: Array[Vector2i] = []
	var told: Array[Vector2i] = []
	for y in area.size.y:
		for x in area.size.x:
			var state := states[y * area.size.x + x]
			if state != Waysmith.FOG_UNKNOWN:
				var cells := told if state == Waysmith.FOG_KNOWN else seen
				cells.append(area.position + Vector2i(x, y) - _corner)
	Waysmith.mark_fog(fog, Waysmith.FOG_MARK_TELL, told)
	Waysmith.mark_fog(fog, Waysmith.FOG_MARK_SEE, seen)
	Waysmith.mark_fog(fog, Waysmith.FOG_MARK_LEAVE, seen)


func _set_palette() -> void:
	var told := unknown_color.lerp(explored_color, 0.5)
	_overlay.set_palette([unknown_color, told, explored_color, Color(explored_color, 0.0)])
