@abstract class_name WaysmithAgent
extends Node
## Moves its parent along paths, round other agents. Use [WaysmithAgent2D] or [WaysmithAgent3D].
##
## If the game moves the parent, the agent goes on from there.

## It has arrived.
signal target_reached
## It has gone as near to its target as it can. It goes on if a way opens.
signal target_blocked
## It will reappear at the cell [param exit_id] after [param seconds], if there is room.
signal link_entered(exit_id: Vector2i, seconds: float)
## It has reappeared.
signal link_exited
## It has opened the door of that id.
signal door_opened(door: int)
## The door has shut behind it.
signal door_shut(door: int)

## Without one, it takes the nearest in the scene when it enters the tree.
@export var world: WaysmithWorld
## In cells a second, on plain ground.
@export_range(0.1, 20.0, 0.1, "or_greater", "suffix:cells/s") var speed := 4.0:
	set(value):
		var order := _new_order(Waysmith.ORDER_SET_SPEED)
		order.speed = value
		if _give(order):
			speed = value
## The room that it takes among other agents, in cells.
@export_range(0.05, 4.0, 0.05, "suffix:cells") var radius := 0.3:
	set(value):
		radius = value
		if unit.is_empty():
			_leave()
## One of the map's profiles, or none for the default.
@export var profile := "":
	set(value):
		var order := _new_order(Waysmith.ORDER_SET_PROFILE)
		order.profile = value
		if _give(order):
			profile = value
## The name of one of the level's own units, such as a guard, to follow instead of adding an agent.
@export var unit := ""

## Its id in the world's simulation, or -1 while it is in none.
var id := -1
## All that the simulation knows of it, as of the last frame.
var state := WsAgent.new()

var _simulation: WsSimulation
var _joined: WaysmithWorld
# Each is a global Vector2 or Vector3, or null.
var _target: Variant
var _placed: Variant
var _holds_ground := false


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY:
		_join()
	elif what == NOTIFICATION_EXIT_TREE:
		_leave()
		if is_instance_valid(_joined):
			_joined.remove_agent(self)
		_joined = null
		request_ready()


## It forgets its target.
func stop() -> void:
	_target = null
	_holds_ground = false
	_give(_new_order(Waysmith.ORDER_HALT))


## It stops, and is an obstacle until it has a new target.
func hold_ground() -> void:
	_target = null
	_holds_ground = true
	_give(_new_order(Waysmith.ORDER_HOLD_GROUND))


## Whether it has arrived, was stopped, or never had a target.
func is_navigation_finished() -> bool:
	return _target == null


## The world calls this before each step. False if the agent is not in the simulation.
func enter(simulation: WsSimulation, resumes := true) -> bool:
	var place: Variant = _get_place()
	if simulation != _simulation:
		_simulation = simulation
		id = -1
	elif place == _placed:
		return id >= 0
	_placed = place
	var at := _position_of(place)
	if (id >= 0 or unit.is_empty()) and not _check_on_map(at):
		return id >= 0
	if id >= 0:
		var order := _new_order(Waysmith.ORDER_TELEPORT)
		order.at = at
		_give(order)
	else:
		id = _add_at(at) if unit.is_empty() else _find_unit()
		if _holds_ground:
			hold_ground()
		elif resumes and _target != null:
			_give(get_order())
	return id >= 0


## The world calls this after each step.
func follow(new_state: WsAgent) -> void:
	state = new_state
	_move_parent()
	_placed = _get_place()


## The world calls this for each event.
func announce(event: WsAgentEvent) -> void:
	match event.kind:
		Waysmith.AGENT_EVENT_ARRIVED:
			_target = null
			target_reached.emit()
		Waysmith.AGENT_EVENT_BLOCKED:
			target_blocked.emit()
		Waysmith.AGENT_EVENT_ENTERED_LINK:
			link_entered.emit(_joined.map.cell_to_id(event.to), event.seconds)
		Waysmith.AGENT_EVENT_LEFT_LINK:
			link_exited.emit()
		Waysmith.AGENT_EVENT_OPENED_DOOR:
			door_opened.emit(event.door)
		Waysmith.AGENT_EVENT_SHUT_DOOR:
			door_shut.emit(event.door)


## The world calls this to give it a group's target. False after an error.
func aim(target: Variant) -> bool:
	if typeof(target) != _get_place_type() or not target.is_finite():
		push_error("%s cannot go to %s." % [name, target])
		return false
	_target = target
	_holds_ground = false
	return true


## The order that takes it to its target, or to the edge of the map that is nearest.
func get_order() -> WsOrder:
	var order := _new_order(Waysmith.ORDER_GO)
	var navigation := _joined.map.navigation
	var at := _position_of(_target)
	var cells := Waysmith.positions_to_cells(navigation, [at])
	if not cells.is_empty() and cells[0].x >= 0:
		order.goal = cells[0]
		return order
	var query := WsQuery.new()
	query.question = Waysmith.QUESTION_NEAREST_PASSABLE
	query.to = at
	for answer in Waysmith.ask(Waysmith.new_finder(navigation, profile), [query]):
		order.goal = answer.end
	return order


@abstract func _get_place_type() -> Variant.Type

@abstract func _get_place() -> Variant

@abstract func _position_of(place: Variant) -> Vector2

# The first floor's opposite corners, as global positions.
@abstract func _get_corners() -> Array

@abstract func _move_parent() -> void


func _join() -> void:
	if _get_place() == null:
		push_error("%s is on the wrong kind of parent to move it." % name)
		return
	_joined = world if is_instance_valid(world) else WaysmithWorld.find(self)
	if _joined != null:
		_joined.add_agent(self)


func _leave() -> void:
	_give(_new_order(Waysmith.ORDER_REMOVE))
	id = -1
	_simulation = null


func _go_to(target: Variant) -> bool:
	if not aim(target):
		return false
	# If the map has been replaced, the order is given when the agent enters the new one.
	if id >= 0 and is_instance_valid(_joined) and _joined.is_simulating(_simulation):
		_give(get_order())
	return true


func _check_on_map(at: Vector2) -> bool:
	var cells := Waysmith.positions_to_cells(_joined.map.navigation, [at])
	if not cells.is_empty() and cells[0].x >= 0:
		return true
	var words := "%s is at %s, off the map, which reaches from %s to %s."
	if _joined.file != null:
		words += " Check the level's cell size: for 2D, it is a tile's width in pixels."
	push_error(words % ([get_parent().get_path(), _placed] + _get_corners()))
	return false


func _add_at(at: Vector2) -> int:
	var setup := WsAgentSetup.new()
	setup.name = get_parent().name
	setup.at = at
	setup.radius = radius
	setup.speed = speed
	setup.profile = profile
	var ids := Waysmith.add_agents(_simulation, [setup])
	return -1 if ids.is_empty() else ids[0]


func _find_unit() -> int:
	for agent in Waysmith.agents(_simulation):
		if Waysmith.agent_label(_simulation, agent.id, Waysmith.LABEL_NAME) == unit:
			return agent.id
	push_error("The level has no unit named %s." % unit)
	return -1


func _waypoints() -> Array[WsWaypoint]:
	if id < 0 or not is_instance_valid(_joined) or not _joined.is_simulating(_simulation):
		return []
	return Waysmith.agent_path(_simulation, id)


func _new_order(kind: Waysmith.OrderKind) -> WsOrder:
	var order := WsOrder.new()
	order.kind = kind
	return order


func _give(order: WsOrder) -> bool:
	return id < 0 or Waysmith.order(_simulation, order, [id]) == Waysmith.OK
