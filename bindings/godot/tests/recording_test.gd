extends "test_case.gd"

const ROOMS: Array[String] = ["....#....", "....~....", "....#....", "........."]
# An editor's block that paints the cell 3,6 with the first terrain, in version 1 of the format.
const CURE := "05000000010003060053e833431076f08f"
const CONNECTED := StreamPeerTCP.STATUS_CONNECTED

var _world := WaysmithWorld.new()
var _layer: TileMapLayer
var _map: WaysmithTileMap


func _ready() -> void:
	_layer = layer_of(ROOMS)
	_world.layers = [_layer]
	add_child(_world)
	_map = _world.map


func test_a_game_goes_to_a_file_a_sink_and_a_ring() -> void:
	var pieces: Array[PackedByteArray] = []
	check(_world.record_to_file("user://game.wscapture"))
	check(_world.record_in_ring(1 << 20))
	check(_world.record_to_sink(_keep.bind(pieces)))
	await _play("first errand")
	check(_holds(FileAccess.get_file_as_bytes("user://game.wscapture"), "first errand"))
	_world.get_global_path(Vector2(8, 8), Vector2(40, 8), 8, "by pixels")
	equal([_map.query.unit, _map.query.label], [0, ""])
	check(_world.save_ring("user://ring.wscapture"))
	check(_world.stop_recording())
	var sunk := PackedByteArray()
	for piece in pieces:
		sunk.append_array(piece)
	for bytes: PackedByteArray in [_read("game"), _read("ring"), sunk]:
		check(_holds(bytes, "first errand") and _holds(bytes, "by pixels"))
	await _play("too late")
	check(not _holds(_read("game"), "too late"))


func test_recording_goes_on_when_the_navigation_is_replaced() -> void:
	_world.record_to_file("user://grown.wscapture")
	_world.record_in_ring(1 << 20)
	_world.listen_for_editor(-1)
	var link := [_world.get_editor_address(), _world.get_editor_token()]
	await _play("before")
	paint(_layer, Vector2i(-3, -3), ".")
	await _play("afterwards")
	_world.save_ring("user://ring.wscapture")
	equal([_world.get_editor_address(), _world.get_editor_token()], link)
	_world.map = WaysmithMap.from_navigation(level_of(["..."]))
	_world.map.tag(1, "elsewhere").get_id_path(Vector2i.ZERO, Vector2i.RIGHT)
	_world.free()
	check(_holds(_read("grown"), "before") and not _holds(_read("grown"), "afterwards"))
	check(_holds(_read("grown-2"), "afterwards") and _holds(_read("ring"), "afterwards"))
	check(_holds(_read("grown-3"), "elsewhere"))


func test_what_others_paint_stays_until_the_game_changes_that_tile() -> void:
	for y in 30:
		for x in range(9, 30):
			paint(_layer, Vector2i(x, y), ".")
	_repaint(_map, Vector2i(4, 1), "plain")
	_repaint(_map, Vector2i(0, 3), "wall")
	var changes: Array[Callable] = [
		func() -> void: paint(_layer, Vector2i(8, 0), "#"),
		func() -> void: _layer.changed.emit(),
		func() -> void:
			for index in 300:
				paint(_layer, Vector2i(10 + index % 20, floori(index / 20.0)), "~"),
		func() -> void: paint(_layer, Vector2i(-40, -40), "."),
		func() -> void: _world.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER,
	]
	for change in changes:
		change.call()
		equal(_map.get_repainted_ids(), [Vector2i(4, 1), Vector2i(0, 3)])
		check(_map.is_point_solid(Vector2i(0, 3)))
		_map.get_id_path(Vector2i(3, 1), Vector2i(5, 1))
		near(_map.answer.cost, 2.0)
	paint(_layer, Vector2i(0, 3), "~")
	equal(_map.get_repainted_ids(), [Vector2i(4, 1)])
	check(not _map.is_point_solid(Vector2i(0, 3)))


func test_more_weights_than_terrains_keep_their_costs() -> void:
	var tile := _layer.get_cell_tile_data(Vector2i(4, 1))
	for tenths: int in range(1, 150) + range(150, 10000, 250):
		tile.set_custom_data("weight_scale", tenths / 10.0)
		await frames(1)
		_map.get_id_path(Vector2i(3, 1), Vector2i(4, 1))
		near(_map.answer.cost, tenths / 10.0, 0.01)


func test_a_new_weight_disturbs_neither_agents_nor_a_recording() -> void:
	_world.record_to_file("user://weights.wscapture")
	var navigation := _map.navigation
	await _play("before")
	var agent: WaysmithAgent2D = get_child(-1).get_child(0)
	_layer.get_cell_tile_data(Vector2i(4, 1)).set_custom_data("weight_scale", 2.5)
	await until(agent.is_navigation_finished)
	await _play("afterwards")
	equal(_map.navigation, navigation)
	check("weight 2.5" in Waysmith.names(navigation, Waysmith.LIST_TERRAINS))
	check(_holds(_read("weights"), "before") and _holds(_read("weights"), "afterwards"))


func test_an_editor_cures_the_demos_courier() -> void:
	_world.free()
	var demo: Node2D = preload("res://main.tscn").instantiate()
	demo.get_node("%Editor").set("port", -1)
	add_child(demo)
	var world: WaysmithWorld = demo.get_node("World")
	var courier: WaysmithAgent2D = demo.get_node("Courier/Agent")
	var names := Waysmith.names(world.map.navigation, Waysmith.LIST_TERRAINS)
	equal(names, "plain\nwall\nfence\nweight 4\nweight 60\nweight 0.6\n")
	check(world.get_editor_address().begins_with("127.0.0.1:"))
	world.map.get_id_path(Vector2i(3, 8), Vector2i(3, 5))
	check(world.map.answer.cost > 9.0)
	await frames(5)
	check(_length_of(courier.get_current_navigation_path()) > 9 * 40)
	var editor := StreamPeerTCP.new()
	editor.connect_to_host("127.0.0.1", world.get_editor_address().get_slice(":", 1).to_int())
	await until(func() -> bool: return editor.poll() == OK and editor.get_status() == CONNECTED)
	var greeting := "WSAT".to_ascii_buffer() + PackedByteArray([1, 0, 0, 0])
	greeting.append_array(world.get_editor_token().to_ascii_buffer())
	greeting.resize(72)
	editor.put_data(greeting)
	await until(world.is_editor_attached)
	equal(editor.get_string(4), "WSCP")
	editor.put_data(CURE.hex_decode())
	await until(func() -> bool: return demo.get_node("%Repainted").visible)
	await frames(5)
	check(_length_of(courier.get_current_navigation_path()) < 4 * 40)
	equal((world.map as WaysmithTileMap).get_repainted_ids(), [Vector2i(3, 6)])


func test_misuse_is_an_error() -> void:
	check(not _world.record_to_file("user://no/such/folder.wscapture"))
	refused("cannot be written")
	check(not _world.save_ring("user://ring.wscapture"))
	refused("no ring")
	check(not _world.record_in_ring(8))
	refused("too small")
	_world.record_in_ring(1 << 20)
	check(not _world.save_ring("user://no/such/folder.wscapture"))
	refused("cannot be written")
	check(not _world.listen_for_editor(-1, "short"))
	refused("token")
	equal([_world.get_editor_address(), _world.is_editor_attached()], ["", false])
	check(not _world.record_to_sink(func(_bytes: PackedByteArray) -> void: pass))
	refused("sink")


func _keep(bytes: PackedByteArray, pieces: Array[PackedByteArray]) -> bool:
	pieces.append(bytes)
	return true


func _play(label: String) -> void:
	var body := Node2D.new()
	var agent := WaysmithAgent2D.new()
	body.position = _layer.map_to_local(Vector2i.ZERO)
	body.add_child(agent)
	add_child(body)
	agent.target_position = _layer.map_to_local(Vector2i(8, 0))
	_map.tag(7, label).get_id_path(Vector2i(0, 0), Vector2i(8, 0))
	await frames(10)
	paint(_layer, Vector2i(2, 2), "#")
	await frames(10)


func _read(title: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes("user://%s.wscapture" % title)


func _holds(bytes: PackedByteArray, label: String) -> bool:
	equal(bytes.slice(0, 4).get_string_from_ascii(), "WSCP")
	return label.to_utf8_buffer().hex_encode() in bytes.hex_encode()


func _repaint(map: WaysmithMap, id: Vector2i, terrain: String) -> void:
	map.sync()
	var edit := WsEdit.new()
	edit.at = map.id_to_cell(id)
	edit.value = Waysmith.find_entry(map.navigation, Waysmith.LIST_TERRAINS, terrain)
	Waysmith.edit(map.navigation, [edit])


func _length_of(path: PackedVector2Array) -> float:
	var length := 0.0
	for index in range(1, path.size()):
		length += path[index - 1].distance_to(path[index])
	return length
