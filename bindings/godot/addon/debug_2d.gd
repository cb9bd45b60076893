class_name WaysmithDebug2D
extends Node2D
## Draws a world as Waysmith has it, while the game runs.
##
## Solid cells are red, dear ones orange and cheap ones blue. Links, thin walls and objects are
## purple. Agents are white, and their paths green.

const SOLID_COLOR := Color(0.84, 0.2, 0.2, 0.5)
const DEAR_COLOR := Color(0.9, 0.62, 0.0, 0.5)
const CHEAP_COLOR := Color(0.2, 0.6, 1.0, 0.55)
const OBJECT_COLOR := Color(0.8, 0.47, 0.85)
const AREA_COLOR := Color(0.2, 0.75, 0.8)
const AGENT_COLOR := Color.WHITE
const PATH_COLOR := Color(0.3, 0.95, 0.7)
const CellOverlay := preload("cell_overlay.gd")
const _CELL_INTERVAL := 0.25

## Without one, it takes the nearest in the scene.
@export var world: WaysmithWorld
## Solid cells and costs.
@export var draws_cells := true
## Links, thin walls, doors and obstacles.
@export var draws_objects := true
## Each agent's radius and velocity.
@export var draws_agents := true
## What is left of each agent's way.
@export var draws_paths := true

var _terrains := CellOverlay.new()
var _penalties := CellOverlay.new()
var _map: WaysmithMap
# Edits through Waysmith send no signal, so the cells are also read now and then.
var _until_read := 0.0
var _to_own := Transform2D.IDENTITY


func _init() -> void:
	add_child(_terrains, false, INTERNAL_MODE_FRONT)
	add_child(_penalties, false, INTERNAL_MODE_FRONT)
	var shades := PackedColorArray()
	for penalty in 256:
		shades.append(_color_of_penalty(penalty))
	_penalties.set_palette(shades)


func _ready() -> void:
	if world == null:
		world = WaysmithWorld.find(self)


func _process(delta: float) -> void:
	queue_redraw()
	var shows_cells := draws_cells and _has_map() and is_visible_in_tree()
	_terrains.visible = shows_cells
	_penalties.visible = shows_cells
	if not shows_cells:
		_until_read = 0.0
		return
	_terrains.global_transform = world.get_cell_transform()
	_penalties.global_transform = _terrains.global_transform
	if _map != world.map:
		_map = world.map
		if not _map.changed.is_connected(_on_map_changed):
			_map.changed.connect(_on_map_changed)
		_until_read = 0.0
	_until_read -= delta
	if _until_read <= 0.0:
		_until_read = _CELL_INTERVAL
		_read_cells()


func _draw() -> void:
	if not _has_map():
		return
	_to_own = global_transform.affine_inverse() * world.get_cell_transform()
	if draws_objects:
		_draw_objects(world.map.navigation)
	if world.is_simulating(world.simulation):
		for agent in Waysmith.agents(world.simulation):
			if agent.state != Waysmith.AGENT_LEFT:
				_draw_agent(agent)


func _has_map() -> bool:
	return is_instance_valid(world) and world.has_navigation()


func _on_map_changed() -> void:
	_until_read = 0.0


func _read_cells() -> void:
	var navigation := _map.navigation
	var level: Variant = JSON.parse_string(Waysmith.description(navigation))
	if level is not Dictionary:
		return
	var colors := PackedColorArray()
	for terrain: Dictionary in level["terrains"]:
		var is_solid: bool = terrain.get("blocksMovement", false)
		colors.append(SOLID_COLOR if is_solid else _color_of_penalty(terrain.get("penalty", 0)))
	_terrains.set_palette(colors)
	var block := _map.get_block()
	_terrains.set_cells(_map, Waysmith.get_block(navigation, Waysmith.LAYER_TERRAIN, block))
	_penalties.set_cells(_map, Waysmith.get_block(navigation, Waysmith.LAYER_PENALTY, block))


func _color_of_penalty(penalty: int) -> Color:
	if penalty < 0:
		return CHEAP_COLOR
	return Color(DEAR_COLOR, DEAR_COLOR.a * sqrt(minf(penalty / 40.0, 1.0)))


func _draw_objects(navigation: WsNavigation) -> void:
	for edit in Waysmith.connections(navigation):
		var ends := Waysmith.cells_to_positions(navigation, [edit.at, edit.to])
		if edit.kind == Waysmith.EDIT_ADD_BARRIER:
			var middle := (ends[0] + ends[1]) / 2.0
			var half := (ends[1] - ends[0]).orthogonal() / 2.0
			half *= 1.0 if world.map.info.layout == Waysmith.LAYOUT_SQUARE else tan(PI / 6.0)
			draw_line(_to_own * (middle - half), _to_own * (middle + half), OBJECT_COLOR)
		else:
			draw_dashed_line(_to_own * ends[0], _to_own * ends[1], OBJECT_COLOR)
	var objects := Waysmith.objects(navigation)
	if world.is_simulating(world.simulation):
		objects = Waysmith.simulation_objects(world.simulation)
	for object in objects:
		var corners := Waysmith.object_outline(navigation, object.id)
		if corners.size() > 1:
			corners.append(corners[0])
			var is_area := object.kind == Waysmith.OBJECT_AREA
			draw_polyline(_to_own * corners, AREA_COLOR if is_area else OBJECT_COLOR)


func _draw_agent(agent: WsAgent) -> void:
	if draws_paths:
		var path := PackedVector2Array()
		for waypoint in Waysmith.agent_path(world.simulation, agent.id):
			path.append(waypoint.at)
		if path.size() > 1:
			draw_polyline(_to_own * path, PATH_COLOR)
	if draws_agents:
		draw_set_transform_matrix(_to_own)
		draw_circle(agent.at, agent.radius, AGENT_COLOR, false)
		draw_line(agent.at, agent.at + agent.velocity / 4.0, AGENT_COLOR)
		draw_set_transform_matrix(Transform2D.IDENTITY)
