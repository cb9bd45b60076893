extends Node2D
## Sends the party, builds walls and swaps the tile set. The add-on's nodes do the rest.

const GRASS := Vector2i(0, 0)
const WALL := Vector2i(2, 0)
const PATH_COLOR := Color(0.75, 0.92, 1.0)
const REPAINTED_COLOR := Color(0.3, 0.95, 0.7)
const TILE_SETS: Dictionary[String, TileSet] = {
	"Squares": preload("tiles/squares.tres"),
	"Isometric": preload("tiles/isometric.tres"),
	"Hexes": preload("tiles/hexes.tres"),
}

var _repainted: Array[Vector2i] = []

@onready var _ground: TileMapLayer = $Ground
@onready var _world: WaysmithWorld = $World
@onready var _scout: WaysmithAgent2D = $Party/Scout/Agent
@onready var _courier: WaysmithAgent2D = $Courier/Agent
@onready var _route: Node2D = $Route


func _ready() -> void:
	for shape in TILE_SETS:
		var button: Button = get_node("%" + shape)
		button.toggled.connect(_on_shape_toggled.bind(TILE_SETS[shape]))
	(%Fog as Button).toggled.connect(($Fog as Node2D).set_visible)
	(%Debug as Button).toggled.connect(_on_debug_toggled)
	_route.draw.connect(_draw_routes)
	_world.map.changed.connect(_find_repainted, CONNECT_DEFERRED)
	_world.edited_by_editor.connect(_on_edited)
	%Editor.call("listen", _world)
	_centre_camera()


func _process(_delta: float) -> void:
	_route.queue_redraw()


func _unhandled_input(event: InputEvent) -> void:
	var click := make_input_local(event) as InputEventMouseButton
	if click == null or not click.pressed:
		return
	var id := _ground.local_to_map(click.position)
	if _ground.get_cell_source_id(id) < 0:
		return
	if click.button_index == MOUSE_BUTTON_LEFT:
		send_party(click.position)
	elif click.button_index == MOUSE_BUTTON_RIGHT:
		_ground.set_cell(id, 0, GRASS if _ground.get_cell_atlas_coords(id) == WALL else WALL)


func send_party(target: Vector2) -> void:
	var agents: Array[WaysmithAgent] = []
	for member in $Party.get_children():
		agents.append(member.get_node("Agent"))
	_world.send(agents, target)


func _on_shape_toggled(is_on: bool, tile_set: TileSet) -> void:
	if not is_on:
		return
	var ids: Dictionary[Node2D, Vector2i] = {}
	for unit: Node2D in $Party.get_children() + $Guards.get_children() + [$Courier]:
		ids[unit] = _ground.local_to_map(unit.position)
	_ground.tile_set = tile_set
	for unit in ids:
		unit.position = _ground.map_to_local(ids[unit])
		unit.scale = (
			Vector2.ONE * (0.7 if tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC else 1.0)
		)
		(unit.get_node("Agent") as WaysmithAgent).stop()
	propagate_call("resume")
	_centre_camera()


func _on_edited() -> void:
	for unit: Node2D in $Guards.get_children() + [$Courier]:
		if not (unit.get_node("Agent") as WaysmithAgent).is_navigation_finished():
			unit.call("resume")


func _find_repainted() -> void:
	_repainted = (_world.map as WaysmithTileMap).get_repainted_ids()
	(%Repainted as Control).visible = not _repainted.is_empty()
	(%Hint as Control).visible = _repainted.is_empty()


func _on_debug_toggled(is_on: bool) -> void:
	($Debug as Node2D).visible = is_on
	(%DebugLegend as Control).visible = is_on
	(%Legend as Control).visible = not is_on


func _centre_camera() -> void:
	var area := Rect2(_ground.map_to_local(Vector2i.ZERO), Vector2.ZERO)
	for id in _ground.get_used_cells():
		area = area.expand(_ground.map_to_local(id))
	($Camera as Camera2D).position = area.get_center()


func _draw_routes() -> void:
	for id in _repainted:
		var corners := Waysmith.cell_corners(_world.map.navigation, _world.map.id_to_cell(id))
		corners.append(corners[0])
		_route.draw_polyline(_world.get_cell_transform() * corners, REPAINTED_COLOR, 2.0, true)
	_draw_route(_scout, PATH_COLOR)
	_draw_route(_courier, $Courier.get("color"))


func _draw_route(agent: WaysmithAgent2D, color: Color) -> void:
	var path := agent.get_current_navigation_path()
	if path.size() < 2 or agent.is_navigation_finished():
		return
	_route.draw_polyline(path, Color(color, 0.7), 1.5, true)
	_route.draw_circle(path[-1], 7.0, color, false, 1.5, true)
