extends "test_case.gd"

const ROOMS: Array[String] = ["....#....", "....#....", ".........", "....w...."]

var _world := WaysmithWorld.new()
var _layer: TileMapLayer
var _heard: Array[String] = []


func _ready() -> void:
	_layer = layer_of(ROOMS)
	_world.layers = [_layer]
	add_child(_world)


func test_an_agent_walks_round_walls_on_a_moved_layer_of_each_shape() -> void:
	_layer.transform = Transform2D(0.4, Vector2(2, 2), 0.0, Vector2(300, -50))
	for shape: TileSet.TileShape in range(4):
		_layer.tile_set = tile_set_of(shape)
		_layer.tile_set.tile_layout = (
			TileSet.TILE_LAYOUT_DIAMOND_RIGHT if shape == 1 else TileSet.TILE_LAYOUT_STACKED
		)
		var agent := _agent_at(0, 0)
		agent.target_position = _at(8, 0)
		await until(
			func() -> bool:
				check(not (_world.map as WaysmithTileMap).is_point_solid(_id_of(agent)))
				return agent.is_navigation_finished()
		)
		await frames(30)
		equal(_id_of(agent), Vector2i(8, 0))
		agent.get_parent().free()
	equal(_heard, ["reached", "reached", "reached", "reached"])
	equal(Waysmith.agents(_world.simulation), [])


func test_an_agent_is_blocked_and_goes_on_when_a_way_opens() -> void:
	var agent := _agent_at(0, 0)
	agent.target_position = _at(8, 0)
	await frames(5)
	check(agent.velocity.length() > 0.0 and agent.get_current_navigation_path().size() > 2)
	paint(_layer, Vector2i(4, 2), "#")
	await until(func() -> bool: return _heard == ["blocked"])
	paint(_layer, Vector2i(4, 1), ".")
	await until(func() -> bool: return _heard == ["blocked", "reached"])


func test_agents_and_fog_last_when_the_map_grows() -> void:
	var agent := _agent_at(3, 0)
	var fog := _fog_for(agent)
	var sentry := _agent_at(0, 2)
	sentry.hold_ground()
	await frames(2)
	agent.target_position = _at(8, 0)
	await until(func() -> bool: return _id_of(agent).x == 6)
	var navigation := _world.map.navigation
	paint(_layer, Vector2i(-3, -3), ".")
	await until(func() -> bool: return _heard == ["reached"])
	check(_world.map.navigation != navigation)
	check(sentry.state.holds_ground)
	equal(_id_of(agent), Vector2i(8, 0))
	equal(fog.get_state(_at(2, 0)), Waysmith.FOG_EXPLORED)
	equal(fog.get_state(_at(8, 0)), Waysmith.FOG_VISIBLE)
	equal(fog.get_state(_at(0, 3)), Waysmith.FOG_UNKNOWN)


func test_fog_is_saved() -> void:
	var agent := _agent_at(0, 0)
	var fog := _fog_for(agent)
	await frames(2)
	var saved: Dictionary = bytes_to_var(var_to_bytes(fog.save()))
	agent.get_parent().global_position = _at(8, 0)
	await frames(9)
	agent.get_parent().free()
	fog.restore(saved)
	equal(fog.get_state(_at(0, 0)), Waysmith.FOG_EXPLORED)
	equal(fog.get_state(_at(8, 0)), Waysmith.FOG_UNKNOWN)
	fog.restore({})
	refused("not what")


func test_the_game_can_move_stop_and_reparent_an_agent() -> void:
	var agent := _agent_at(0, 0)
	agent.target_position = _at(8, 0)
	await frames(3)
	agent.get_parent().global_position = _at(6, 3)
	await frames(2)
	equal(_id_of(agent), Vector2i(6, 3))
	agent.get_parent().reparent(_world)
	await until(func() -> bool: return _heard == ["reached"])
	agent.target_position = _at(0, 0)
	agent.stop()
	await frames(60)
	equal(_id_of(agent), Vector2i(8, 0))
	agent.target_position = _at(40, 3)
	await until(agent.is_navigation_finished)
	equal(_id_of(agent), Vector2i(8, 3))


func test_a_group_arrives_and_a_signal_may_free_it() -> void:
	var agents: Array[WaysmithAgent] = [_agent_at(0, 0), _agent_at(1, 0), _agent_at(0, 1)]
	for agent in agents:
		agent.target_reached.connect(agent.get_parent().queue_free)
	_world.send(agents, _at(7, 1))
	await until(func() -> bool: return _heard.size() == 3)
	await frames(2)
	equal(Waysmith.agents(_world.simulation), [])


func test_doors_and_links_of_a_baked_file_in_3d() -> void:
	var door := {"kind": "door", "name": "gate", "at": [2.5, 0.5], "openCost": 1}
	var more := {"objects": [door], "links": [{"from": [4, 0], "to": [6, 0], "cost": 2}]}
	more["world"] = {"origin": [10, 2, 30], "axes": "godot"}
	more["grid"] = {"cellSize": 2}
	var file := WaysmithFile.new()
	file.bytes = Waysmith.read_blob(Waysmith.bake(level_of([".....#.."], more), Callable()))
	_world.file = file
	var body := Node3D.new()
	var agent := WaysmithAgent3D.new()
	body.position = Vector3(11, 2, 31)
	agent.turns_parent = true
	agent.door_opened.connect(func(_door: int) -> void: _heard.append("door"))
	agent.link_entered.connect(func(id: Vector2i, _time: float) -> void: _heard.append(str(id)))
	agent.link_exited.connect(_heard.append.bind("out"))
	body.add_child(agent)
	add_child(body)
	agent.target_position = Vector3(25, 2, 31)
	await until(agent.is_navigation_finished)
	equal(_heard, ["door", "(6, 0)", "out"])
	near(body.position.distance_to(Vector3(25, 2, 31)), 0.0, 1.0)
	near(-body.basis.z.x, 1.0)
	var path := _world.map.get_smooth_path_3d(Vector3(11, 2, 31), Vector3(13, 2, 31))
	equal(path, PackedVector3Array([Vector3(11, 2, 31), Vector3(13, 2, 31)]))


func test_a_node_follows_one_of_the_levels_units() -> void:
	var guard := {"kind": "npc", "name": "Ada", "at": [0.5, 0.5], "patrol": [{"at": [5, 0]}]}
	_world.map = WaysmithMap.from_navigation(level_of(["......"], {"objects": [guard]}))
	_world.scale = Vector2(16, 16)
	var agent := _agent_at(0, 3)
	agent.unit = "Ada"
	await until(func() -> bool: return _id_of(agent) == Vector2i(5, 0))


func test_a_cone_is_stopped_by_walls_and_not_by_water() -> void:
	var eye := WaysmithVision2D.new()
	var target := Node2D.new()
	eye.target_group = &"targets"
	eye.spotted.connect(func(seen: Node2D) -> void: _heard.append("spotted %s" % (seen == target)))
	eye.lost.connect(func(_seen: Node2D) -> void: _heard.append("lost"))
	target.add_to_group(&"targets")
	add_child(eye)
	add_child(target)
	add_child(WaysmithDebug2D.new())
	for row: int in [0, 3]:
		eye.position = _at(1, row)
		target.position = _at(7, row)
		await frames(3)
		equal(eye.sees(target), row == 3)
	eye.rotation = PI
	await frames(2)
	equal(_heard, ["spotted true", "lost"])


func test_an_agent_off_the_map_says_where_it_and_the_map_are() -> void:
	var agent := _agent_at(20, 0)
	agent.get_parent().name = "Stray"
	await frames(2)
	refused("Stray is at (328.0, 8.0), off the map, which reaches from (0.0, 0.0) to (144.0, 64.0)")
	agent.get_parent().global_position = _at(1, 0)
	await frames(2)
	check(agent.id >= 0)


func test_misuse_is_an_error() -> void:
	var agent := _agent_at(0, 0)
	await frames(2)
	agent.target_position = Vector2(NAN, 0)
	refused("cannot go to")
	agent.speed = NAN
	agent.profile = "nobody"
	refused("order")
	equal([agent.speed, agent.profile], [4.0, ""])
	add_child(Node.new())
	get_child(-1).add_child(WaysmithAgent2D.new())
	refused("wrong kind of parent")
	Waysmith.release(_world.simulation)
	await frames(2)
	refused("closed")
	_world.free()
	agent.target_position = _at(3, 0)
	agent.get_parent().free()
	errors.assign(errors.filter(func(error: String) -> bool: return "closed" not in error))


func test_the_demo_plays_on_each_shape() -> void:
	_world.free()
	var demo: Node2D = preload("res://main.tscn").instantiate()
	demo.get_node("%Editor").set("port", -1)
	add_child(demo)
	var scout: WaysmithAgent2D = demo.get_node("Party/Scout/Agent")
	var ground: TileMapLayer = demo.get_node("Ground")
	demo.get_node("%Debug").button_pressed = true
	for shape: String in ["Isometric", "Hexes", "Squares"]:
		demo.get_node("%" + shape).button_pressed = true
		var goal := Vector2i(13, 7) if shape != "Hexes" else Vector2i(3, 3)
		demo.call("send_party", ground.map_to_local(goal))
		await until(scout.is_navigation_finished)
		check(ground.local_to_map(scout.get_parent().position).distance_to(goal) < 3.0)


func _at(x: int, y: int) -> Vector2:
	return _layer.to_global(_layer.map_to_local(Vector2i(x, y)))


func _id_of(agent: WaysmithAgent) -> Vector2i:
	return _layer.local_to_map(_layer.to_local(agent.get_parent().global_position))


func _agent_at(x: int, y: int) -> WaysmithAgent2D:
	var body := Node2D.new()
	var agent := WaysmithAgent2D.new()
	agent.target_reached.connect(_heard.append.bind("reached"))
	agent.target_blocked.connect(_heard.append.bind("blocked"))
	body.add_child(agent)
	add_child(body)
	body.global_position = _at(x, y)
	return agent


func _fog_for(agent: WaysmithAgent) -> WaysmithFog2D:
	var eye := WaysmithVision2D.new()
	eye.view_angle = 360.0
	eye.view_range = 2.0
	agent.add_sibling(eye)
	var fog := WaysmithFog2D.new()
	fog.viewers = [eye]
	add_child(fog)
	return fog
