class_name WaysmithWorld
extends Node2D
## Holds a scene's map, and moves its agents. Give it tile layers or a file.
##
## A file's map is placed by this node's transform in 2D, and by the file's own origin in 3D.

## An attached editor has changed the map. Paths that were found before may no longer be the best.
signal edited_by_editor

const Recorders := preload("recorders.gd")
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
		_recorders.follow(value)
## The agents, for the calls of [Waysmith]. It is replaced with the map's navigation.
var simulation: WsSimulation
## Whether [method listen_for_editor] also works in a release build.
var listens_in_release := false

var _recorders := Recorders.new()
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


# Unlike _process, this also comes while the game is paused, so that an editor is still served.
func _enter_tree() -> void:
	get_tree().process_frame.connect(_end_frame)


func _exit_tree() -> void:
	get_tree().process_frame.disconnect(_end_frame)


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


## A smooth path between two global positions, or none if there is no way. A capture lists it
## under the [param unit] and the [param label].
func get_global_path(from: Vector2, to: Vector2, unit := 0, label := "") -> PackedVector2Array:
	if map == null:
		return []
	var placement := get_placement()
	var inverse := placement.affine_inverse()
	if unit != 0 or not label.is_empty():
		map.tag(unit, label)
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


## Records the map, and then every edit, question, order and tick, in a [code].wscapture[/code].
## False after an error. If the map's navigation is replaced, "game.wscapture" ends and
## "game-2.wscapture" begins.
func record_to_file(path: String) -> bool:
	return _prepare() and _recorders.record_to_file(path)


## The same, to a function that takes each [PackedByteArray] and returns whether to go on. It runs
## on any thread that searches. If the map's navigation is replaced, it is given a new capture.
func record_to_sink(sink: Callable) -> bool:
	return _prepare() and _recorders.record_to_sink(sink)


## Keeps the latest part in so many bytes, or in 32 MB for 0, for [method save_ring]. If the map's
## navigation is replaced, the ring starts again.
func record_in_ring(bytes := 0) -> bool:
	return _prepare() and _recorders.record_in_ring(bytes)


## Saves what the ring holds now, as a [code].wscapture[/code]. It goes on recording.
func save_ring(path: String) -> bool:
	return _recorders.save_ring(path)


## Lets in an editor that has the token. The port is 7477 for 0, or any that is free for -1. Without
## a token a random one is made, and without an address only this machine is let in. If the map's
## navigation is replaced, the editor must attach again, at the same address with the same token.
## A release build gives false, unless [member listens_in_release] is set.
func listen_for_editor(port := 0, token := "", address := "") -> bool:
	if not OS.is_debug_build() and not listens_in_release:
		return false
	return _prepare() and _recorders.listen(port, token, address)


## What to give the editor, as in "127.0.0.1:7477". It is empty unless the world listens.
func get_editor_address() -> String:
	var listener := _recorders.get_listener()
	return "" if listener == null else Waysmith.editor_address(listener)


## What to give the editor. It is empty unless the world listens.
func get_editor_token() -> String:
	var listener := _recorders.get_listener()
	return "" if listener == null else Waysmith.editor_token(listener)


## Whether an editor is attached now.
func is_editor_attached() -> bool:
	var listener := _recorders.get_listener()
	return listener != null and Waysmith.is_editor_attached(listener)


## Ends all recording and listening, as freeing the node does. False if some could not be written.
func stop_recording() -> bool:
	return _recorders.stop()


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


func _end_frame() -> void:
	if _recorders.end_frame():
		_map.changed.emit()
		edited_by_editor.emit()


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
	_recorders.follow(_map)


func _pass_on_tile_settings() -> void:
	var tiles := _map as WaysmithTileMap
	if tiles != null:
		tiles.diagonal_mode = diagonal_mode
		tiles.collision_mask = collision_mask
		if tiles.empty_is_open != empty_is_open:
			tiles.empty_is_open = empty_is_open
