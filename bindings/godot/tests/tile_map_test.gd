extends "test_case.gd"

const LEFT := Vector2i(0, 0)
const RIGHT := Vector2i(4, 0)

var _random := RandomNumberGenerator.new()


func test_each_shape_layout_and_axis_has_godots_own_neighbours() -> void:
	_random.seed = 2
	for shape: TileSet.TileShape in range(4):
		for layout: TileSet.TileLayout in range(6):
			for axis: TileSet.TileOffsetAxis in range(2):
				var tiles := tile_set_of(shape)
				tiles.tile_layout = layout
				tiles.tile_offset_axis = axis
				var layer := layer_of([], tiles)
				for index in 99:
					_paint_at_random(layer, Vector2i(index % 11 - 5, index % 9 - 3))
				var map := _map_of([layer])
				_compare_with_a_flood(map, layer)
				for change in 12:
					var id := Vector2i(_random.randi_range(-6, 6), _random.randi_range(-4, 6))
					_paint_at_random(layer, id)
				_compare_with_a_flood(map, layer)
				layer.free()


func test_changes_count_at_once_on_any_layer() -> void:
	var own_script := GDScript.new()
	own_script.source_code = "extends TileMapLayer\nvar score := 7"
	own_script.reload()
	for kind: String in ["plain", "scripted", "hidden", "outside the tree"]:
		var layer := layer_of([".....", "....."])
		layer.set_script(own_script if kind == "scripted" else null)
		layer.visible = kind != "hidden"
		if kind == "outside the tree":
			remove_child(layer)
		var map := _map_of([layer])
		equal(_cost(map), 4.0)
		var navigation := map.navigation
		paint(layer, Vector2i(2, 0), "#")
		equal(_cost(map), 6.0)
		paint(layer, Vector2i(2, 1), "~")
		await frames(2)
		equal(_cost(map), 10.0)
		layer.erase_cell(Vector2i(2, 1))
		equal(_cost(map), INF)
		paint(layer, Vector2i(2, 0), ".")
		equal(_cost(map), 4.0)
		layer.clear()
		equal(_cost(map), INF)
		equal(map.navigation, navigation)
		equal(layer.get("score") != null, kind == "scripted")
		layer.free()


func test_one_change_does_not_read_every_cell() -> void:
	var layer := layer_of([".....", "....."])
	var map := _map_of([layer])
	await frames(2)
	map.sync()
	var lattice: RefCounted = map.get("_lattice")
	paint(layer, Vector2i(2, 0), "#")
	await frames(2)
	equal(_cost(map), 6.0)
	equal(map.get("_lattice"), lattice)


func test_a_map_can_check_its_layers_once_a_frame() -> void:
	var layer := layer_of([".....", "....."])
	var map := _map_of([layer])
	map.checks_each_search = false
	await frames(2)
	equal(_cost(map), 4.0)
	paint(layer, Vector2i(2, 0), "#")
	equal(_cost(map), 4.0)
	await frames(1)
	equal(_cost(map), 6.0)


func test_it_grows_and_keeps_its_profiles() -> void:
	var layer := layer_of([".....", ".....", "..#.."])
	var map := _map_of([layer])
	map.add_profile("cart", {"size": 2})
	for x in range(-40, 0):
		paint(layer, Vector2i(x, 0), ".")
	equal(map.get_id_path(Vector2i(-40, 0), RIGHT).size(), 45)
	map.query.profile = "cart"
	equal(map.get_id_path(Vector2i(-40, 0), LEFT), [])
	equal(map.get_id_path(LEFT, Vector2i(3, 0)).size(), 4)


func test_it_follows_the_tile_set() -> void:
	var layer := layer_of(["..~..", "ooooo"])
	var map := _map_of([layer])
	equal(_cost(map), 8.0)
	layer.get_cell_tile_data(Vector2i(2, 0)).set_custom_data("weight_scale", 9.0)
	equal(_cost(map), 12.0)
	map.collision_mask = 2
	equal(_cost(map), 6.0)
	layer.tile_set = tile_set_of(TileSet.TILE_SHAPE_HEXAGON)
	equal(_cost(map), 5.0)


func test_layers_add_up() -> void:
	var ground := layer_of(["..~..", "....."])
	var props := layer_of(["  .", " w"], ground.tile_set)
	var map := _map_of([ground, props])
	equal(_cost(map), 8.0)
	paint(ground, Vector2i(2, 0), "#")
	equal(_cost(map), INF)
	props.enabled = false
	equal(_cost(map), 6.0)
	props.enabled = true
	equal(_cost(map), INF)
	props.free()
	equal(_cost(map), 6.0)
	ground.free()
	equal(_cost(map), INF)
	refused("needs a layer")


func test_a_layer_of_walls_alone() -> void:
	var map := _map_of([layer_of(["  #", "", "#   #"])])
	equal(_cost(map), INF)
	map.empty_is_open = true
	equal(_cost(map), 6.0)


func test_tiles_too_far_apart_are_an_error_until_one_goes() -> void:
	var layer := layer_of(["....."])
	var map := _map_of([layer])
	paint(layer, Vector2i(30000, 30000), ".")
	equal(_cost(map), INF)
	refused("Waysmith")
	layer.erase_cell(Vector2i(30000, 30000))
	equal(_cost(map), 4.0)


func _map_of(layers: Array[TileMapLayer]) -> WaysmithTileMap:
	var map := WaysmithTileMap.new(layers)
	map.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	return map


func _cost(map: WaysmithMap) -> float:
	return INF if map.get_id_path(LEFT, RIGHT).is_empty() else map.answer.cost


func _paint_at_random(layer: TileMapLayer, id: Vector2i) -> void:
	paint(layer, id, "........~~#o "[_random.randi() % 13])


func _compare_with_a_flood(map: WaysmithTileMap, layer: TileMapLayer) -> void:
	var open := layer.get_used_cells_by_id(0, Vector2i(0, 0))
	var mud := layer.get_used_cells_by_id(0, Vector2i(2, 0))
	open.append_array(mud)
	var costs := {open[0]: 0.0}
	var waiting: Array[Vector2i] = [open[0]]
	while not waiting.is_empty():
		var id: Vector2i = waiting.pop_front()
		for next in layer.get_surrounding_cells(id):
			var cost: float = costs[id] + (5.0 if next in mud else 1.0)
			if next in open and cost < costs.get(next, INF):
				costs[next] = cost
				waiting.append(next)
	for goal in open:
		var path := map.get_id_path(open[0], goal)
		equal(INF if path.is_empty() else map.answer.cost, costs.get(goal, INF))
		var points := map.get_point_path(open[0], goal)
		for index in path.size():
			check(index == 0 or path[index] in layer.get_surrounding_cells(path[index - 1]))
			check(points[index].distance_to(layer.map_to_local(path[index])) < 0.01)
