extends "test_case.gd"
# The generated layer, and its misuse.

var _world := level_of([".....", ".###.", "....."])
var _finder := Waysmith.new_finder(_world, "")
var _query := WsQuery.new()


func _init() -> void:
	_query.goal = Vector2i(4, 0)


func test_a_list_longer_than_the_first_room_is_whole() -> void:
	var setup := WsWorldSetup.new()
	setup.width = 300
	setup.height = 300
	var finder := Waysmith.new_finder(Waysmith.new_world(setup), "")
	_query.question = Waysmith.QUESTION_RANGE
	_query.budget = INF
	Waysmith.ask(finder, [_query])
	var cells := Waysmith.answer_cells(finder)
	equal(cells.size(), 90000)
	equal(cells.back(), Vector2i(299, 299))


func test_text_goes_both_ways() -> void:
	Waysmith.describe(_world, '{"profiles": [{"name": "Kärre 車"}]}')
	equal(Waysmith.names(_world, Waysmith.LIST_PROFILES), "default\nKärre 車\n")
	equal(Waysmith.names(_world, Waysmith.LIST_SKILLS), "")
	equal(Waysmith.outcome_text(Waysmith.OUTCOME_GOAL_BLOCKED), "the goal is on a blocked cell")
	equal(Waysmith.version(), Waysmith.VERSION)


func test_a_queue_gives_as_many_answers_as_are_asked_for() -> void:
	var tickets := [Waysmith.submit(_finder, _query), Waysmith.submit(_finder, _query)]
	equal(Waysmith.serve(_finder, 1000, 1)[0].ticket, tickets[0])
	equal(Waysmith.status(), Waysmith.SEARCHING)
	equal(Waysmith.serve(_finder, 1000, 1)[0].ticket, tickets[1])
	equal(Waysmith.status(), Waysmith.OK)


func test_a_price_is_a_callable() -> void:
	_query.price = func(cell: Vector2i) -> int: return -1 if cell == Vector2i(2, 0) else 0
	near(Waysmith.ask(_finder, [_query])[0].cost, 8.0)
	_query.price = Callable()
	near(Waysmith.ask(_finder, [_query])[0].cost, 4.0)


func test_a_price_that_is_gone_or_wrong_is_an_error() -> void:
	_query.price = func(_cell: Vector2i) -> String: return "dear"
	Waysmith.ask(_finder, [_query])
	refused("A price must")
	_query.price = func(_cell: Vector2i) -> int: return 0
	Waysmith.submit(_finder, _query)
	_query = null
	Waysmith.serve(_finder, 1000, 1)
	refused("A price must")


func test_a_callback_cannot_pull_its_call_away() -> void:
	var spare := [level_of(["."])]
	_query.blocked = [Vector2i(2, 0)]
	_query.price = func(_cell: Vector2i) -> int:
		_query.blocked.clear()
		spare.clear()
		Waysmith.release(_finder)
		return 0
	near(Waysmith.ask(_finder, [_query])[0].cost, 8.0)
	refused("release")


func test_progress_can_stop_a_bake() -> void:
	equal(Waysmith.bake(_world, func(_share: float) -> bool: return false), null)
	refused("bake")


func test_a_closed_world_is_an_error() -> void:
	equal(Waysmith.release(_world), Waysmith.OK)
	equal(Waysmith.world_info(_world), null)
	equal(Waysmith.status(), Waysmith.BAD_ARGUMENT)
	check("closed" in Waysmith.message())
	equal(Waysmith.release(_world), Waysmith.BAD_ARGUMENT)
	refused("closed")
	near(Waysmith.ask(_finder, [_query])[0].cost, 4.0)


func test_a_stale_id_is_an_error() -> void:
	var simulation := Waysmith.new_simulation(_world)
	var setup := WsAgentSetup.new()
	setup.at = Vector2(0.5, 0.5)
	var ids := Waysmith.add_agents(simulation, [setup])
	var order := WsOrder.new()
	order.kind = Waysmith.ORDER_REMOVE
	equal(Waysmith.order(simulation, order, ids), Waysmith.OK)
	equal(Waysmith.find_agents(simulation, ids), [])
	refused("find_agents")


func test_nan_is_an_error() -> void:
	equal(Waysmith.positions_to_cells(_world, [Vector2(NAN, 0)]), [])
	refused("positions_to_cells")
	equal(Waysmith.advance(Waysmith.new_simulation(_world), NAN), null)
	refused("advance")


func test_values_that_c_cannot_take_are_errors() -> void:
	_query.max_expansions = -1
	refused("-1 is not from 0 to 4294967295")
	equal(_query.max_expansions, 0)
	Waysmith.ask(_finder, [null])
	refused("queries: expected a WsQuery")
	var freed := Node.new()
	var wrong: Array = [freed]
	freed.free()
	ClassDB.class_call_static("Waysmith", "ask", _finder, wrong)
	ClassDB.class_call_static("Waysmith", "ask", _finder, [WsEdit.new()])
	refused("expected a WsQuery")
	ClassDB.class_call_static("Waysmith", "ask", _world, [_query])
	refused("expected a WsFinder")
	ClassDB.class_call_static("Waysmith", "cells_to_world", _world, ["north"])
	refused("expected Vector2i, but got String")
	Waysmith.release(_query)
	refused("expected a handle")
	Waysmith.move_bodies(Waysmith.new_index(WsIndexSetup.new()), [1, 2], [Vector3.ZERO])
	refused("as long as")
	var setup := WsWorldSetup.new()
	setup.cells = [0, 0]
	setup.heights = [0]
	Waysmith.new_world(setup)
	refused("as long as")
	Waysmith.open_copy([1, 2, 3])
	refused("open_copy")
	equal(Waysmith.status(), Waysmith.BAD_FILE)


func test_every_function_refuses_empty_handles() -> void:
	for method in ClassDB.class_get_method_list("Waysmith", true):
		var parameters: Array = method["args"]
		if parameters.is_empty() or not ClassDB.class_exists(parameters[0]["class_name"]):
			continue
		if not ClassDB.class_get_property_list(parameters[0]["class_name"], true).is_empty():
			continue
		var arguments := ["Waysmith", method["name"]]
		for parameter: Dictionary in parameters:
			var is_object: bool = parameter["type"] == TYPE_OBJECT
			var empty: Variant = null if is_object else type_convert(null, parameter["type"])
			arguments.append(ClassDB.instantiate(parameter["class_name"]) if is_object else empty)
		ClassDB.class_call_static.callv(arguments)
		refused(method["name"])
	check(checks > 70)


func test_another_thread_can_free_and_use_handles() -> void:
	var work := func(handles: Array) -> float:
		var query := WsQuery.new()
		query.goal = Vector2i(4, 0)
		var total := 0.0
		for round_index in 500:
			total += Waysmith.ask(Waysmith.new_finder(handles[0], ""), [query])[0].cost
		handles.clear()
		return total
	var threads: Array[Thread] = [Thread.new(), Thread.new()]
	for thread in threads:
		thread.start(work.bind([_world, _finder]))
	_world = null
	_finder = null
	for thread in threads:
		near(thread.wait_to_finish(), 2000.0)
