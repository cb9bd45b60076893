class_name WaysmithWorld
extends Node2D
## Holds a scene's map, and moves its agents. Give it tile layers or a file.
##
## A file's map is placed by this node's transform in 2D, and by the file's own origin in 3D.

const _GROUP := &"waysmith_worlds"

## A [code].wsnav[/code] or a [code].wslevel[/code].
@export var file: WaysmithFile:
	set(value):
		file = value
		map = null
@export_group("Tiles")
## The layers to follow, if there is no file. See [WaysmithTileMap].
@export var layers: Array[TileMapLayer] = []:
	set(value):
		layers = value
		map = null
## When a diagonal step between squares is allowed.
@export var diagonal_mode := AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES:
	set(value):
		diagonal_mode = value
		_pass_on_tile_settings()
## The physics layers whose collision polygons make a tile solid.
@export_flags_2d_physics var collision_mask := 0xFFFFFFFF:
	set(value):
		collision_mask = value
		_pass_on_tile_settings()
## Whether a cell with no tile can be walked on.
@export var empty_is_open := false:
	set(value):
		empty_is_open = value
		_pass_on_tile_settings()

## It is made when it is first needed. You can also set your own, such as a [WaysmithGrid].
var map: WaysmithMap:
	get:
		if _needs_map:
			_make_map()
		return _map
	set(value):
		_map = value
		_needs_map = value == null
## The agents, for the calls of [Waysmith]. It is replaced with the map's navigation.
var simulation: WsSimulation

var _map: WaysmithMap
var _needs_map := true
var _simulated: WsNavigation
var _agents: Array[WaysmithAgent] = []


## The world nearest to a node in the tree, or null after an error.
static func find(node: Node) -> WaysmithWorld:
	var worlds := node.get_tree().get_nodes_in_group(_GROUP)
	var ancestor := node
	while ancestor != null:
		for world: WaysmithWorld in worlds:
			if ancestor == world or ancestor.is_ancestor_of(world):
				return world
		ancestor = ancestor.get_parent()
	push_error("%s needs a WaysmithWorld in the scene." % node.name)
	return null


func _init() -> void:
	add_to_group(_GROUP)


func _process(delta: float) -> void:
	advance(delta)


## Moves the agents on. It runs each frame, unless you turn processing off and call it yourself.
func advance(seconds: float) -> void:
	if not _prepare():
		return
	var by_id: Dictionary[int, WaysmithAgent] = {}
	for agent in _agents:
		if agent.enter(simulation):
			by_id[agent.id] = agent
	if Waysmith.advance(simulation, seconds) == null:
		return
	var events := Waysmith.agent_events(simulation)
	for state in Waysmith.agents(simulation):
		if by_id.has(state.id) and is_instance_valid(by_id[state.id]):
			by_id[state.id].follow(state)
	for event in events:
		if by_id.has(event.agent) and is_instance_valid(by_id[event.agent]):
			by_id[event.agent].announce(event)


## A smooth path between two global positions, or none if there is no way.
func get_global_path(from: Vector2, to: Vector2) -> PackedVector2Array:
	if map == null:
		return []
	var placement := get_placement()
	var inverse := placement.affine_inverse()
	return placement * map.get_smooth_path(inverse * from, inverse * to)


## Sends agents as a group, which shares one search, to a global Vector2 or Vector3.
func send(
	agents: Array[WaysmithAgent], target: Variant, formation := Waysmith.FORMATION_LOOSE
) -> void:
	if not _prepare():
		return
	var order: WsOrder
	var ids := PackedInt64Array()
	for agent in agents:
		if not is_instance_valid(agent) or agent not in _agents:
			push_error("Only this world's agents can be sent by it.")
		elif agent.aim(target) and agent.enter(simulation, false):
			order = agent.get_order()
			ids.append(agent.id)
	if order != null:
		order.formation = formation
		Waysmith.order(simulation, order, ids)


## From the map's points to global ones.
func get_placement() -> Transform2D:
	var layer := (map as WaysmithTileMap).get_layer() if map is WaysmithTileMap else null
	return global_transform if layer == null else layer.global_transform


## From the positions of the map's navigation, which are in cells, to global points.
func get_cell_transform() -> Transform2D:
	return get_placement() * map.transform


## Whether there is a map to ask. It gives no error.
func has_navigation() -> bool:
	return map != null and map.navigation != null


## Whether a simulation is the one that runs on the map as it is now.
func is_simulating(other: WsSimulation) -> bool:
	return other == simulation and has_navigation() and _simulated == map.navigation


## Agents call this themselves.
func add_agent(agent: WaysmithAgent) -> void:
	_agents.append(agent)


## Agents call this themselves.
func remove_agent(agent: WaysmithAgent) -> void:
	_agents.erase(agent)


func _prepare() -> bool:
	if map == null or not map.sync():
		return false
	if _simulated != map.navigation:
		_simulated = map.navigation
		simulation = Waysmith.new_simulation(_simulated)
	return simulation != null


func _make_map() -> void:
	_needs_map = false
	if file != null:
		_map = WaysmithMap.open(file)
	elif layers.is_empty():
		push_error("%s needs a file, layers or a map." % name)
	else:
		_map = WaysmithTileMap.new(layers)
		_pass_on_tile_settings()
		_map.sync()


func _pass_on_tile_settings() -> void:
	var tiles := _map as WaysmithTileMap
	if tiles != null:
		tiles.diagonal_mode = diagonal_mode
		tiles.collision_mask = collision_mask
		if tiles.empty_is_open != empty_is_open:
			tiles.empty_is_open = empty_is_open
