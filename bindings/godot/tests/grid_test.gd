extends "test_case.gd"
# WaysmithGrid against the AStarGrid2D that it replaces.

const REGION := Rect2i(-7, 3, 24, 18)

var _random := RandomNumberGenerator.new()


func test_paths_cost_what_a_star_grids_do() -> void:
	_random.seed = 1
	var grids := _both()
	for mode in AStarGrid2D.DIAGONAL_MODE_MAX:
		for grid: Variant in grids:
			grid.diagonal_mode = mode
		# Both few changes and many, as they are sent in different ways.
		for changes: int in [400, 5, 5, 5]:
			for change in changes:
				var id := _any_id()
				var is_solid := _random.randf() < 0.35
				var weight: float = [1.0, 1.0, 1.5, 4.0, 26.6, 90.0][_random.randi() % 6]
				for grid: Variant in grids:
					grid.set_point_solid(id, is_solid)
					grid.set_point_weight_scale(id, weight)
			for query in 20:
				var from := _any_id()
				var to := _any_id()
				var expected: Array[Vector2i] = grids[0].get_id_path(from, to)
				var path: Array[Vector2i] = grids[1].get_id_path(from, to)
				equal(path.slice(0, 1) + path.slice(-1), expected.slice(0, 1) + expected.slice(-1))
				near(_cost_of(path, grids[0]), _cost_of(expected, grids[0]), 0.01)


func test_points_are_where_a_star_grid_has_them() -> void:
	for shape in AStarGrid2D.CELL_SHAPE_MAX:
		var grids := _both()
		for grid: Variant in grids:
			grid.cell_shape = shape
			grid.cell_size = Vector2(32, 12)
			grid.offset = Vector2(5, -9)
			grid.update()
			grid.fill_solid_region(Rect2i(-99, 4, 101, 1))
			grid.fill_weight_scale_region(Rect2i(0, 0, 2, 4), 3.0)
		var ends := [Vector2i(-5, 8), Vector2i(1, 14)]
		equal(grids[1].get_point_path(ends[0], ends[1]), grids[0].get_point_path(ends[0], ends[1]))
		var area := Rect2i(0, 3, 4, 3)
		equal(grids[1].get_point_data_in_region(area), grids[0].get_point_data_in_region(area))


func test_it_has_every_method_and_property_of_a_star_grid() -> void:
	var grid := WaysmithGrid.new()
	var accessors := ["set_size", "get_size"]
	for property in ClassDB.class_get_property_list("AStarGrid2D", true):
		check(property["name"] in grid or property["name"] == "size", property["name"])
		accessors.append(String(ClassDB.class_get_property_getter("AStarGrid2D", property["name"])))
		accessors.append(String(ClassDB.class_get_property_setter("AStarGrid2D", property["name"])))
	for method in ClassDB.class_get_method_list("AStarGrid2D", true):
		if method["name"] not in accessors and not method["flags"] & METHOD_FLAG_VIRTUAL:
			check(grid.has_method(method["name"]), method["name"])


func test_a_partial_path_ends_nearest() -> void:
	for grid: Variant in _both():
		grid.fill_solid_region(Rect2i(5, 0, 1, 99))
		equal(grid.get_id_path(Vector2i(0, 9), Vector2i(9, 9)), [])
		equal(grid.get_id_path(Vector2i(0, 9), Vector2i(9, 9), true).back(), Vector2i(4, 9))
		equal(grid.get_id_path(Vector2i(0, 9), Vector2i(5, 9), true).back(), Vector2i(4, 9))


func test_weights_below_one_still_give_the_cheapest_path() -> void:
	var grid: WaysmithGrid = _both()[1]
	grid.fill_weight_scale_region(Rect2i(0, 7, 8, 1), 0.5)
	check(Vector2i(3, 7) in grid.get_id_path(Vector2i(0, 5), Vector2i(7, 5)))
	near(grid.answer.cost, 6.449747)
	equal(
		grid.get_ids_in_range(Vector2i(3, 7), 0.5), [Vector2i(2, 7), Vector2i(3, 7), Vector2i(4, 7)]
	)


func test_misuse_is_an_error() -> void:
	var grid := WaysmithGrid.new()
	equal(grid.get_id_path(Vector2i.ZERO, Vector2i.ONE), [])
	refused("no cells")
	grid.region = REGION
	grid.set_point_solid(REGION.position)
	equal(grid.get_id_path(Vector2i.ZERO, Vector2i.ONE), [])
	refused("Call update()")
	grid.update()
	grid.set_point_solid(REGION.end)
	refused("outside")
	grid.set_point_weight_scale(REGION.position, NAN)
	refused("weight")
	grid.get_smooth_path(Vector2(NAN, 0), Vector2.ZERO)
	refused("positions_to_cells")
	Waysmith.release(grid.navigation)
	equal(grid.get_point_path(REGION.position, REGION.position), PackedVector2Array())
	refused("closed")
	grid.region = Rect2i(0, 0, 1 << 20, 1 << 20)
	grid.update()
	refused("new_world")


func _both() -> Array:
	var grids := [AStarGrid2D.new(), WaysmithGrid.new()]
	for grid: Variant in grids:
		grid.region = REGION
		grid.update()
	return grids


func _any_id() -> Vector2i:
	var offset := Vector2i(_random.randi() % REGION.size.x, _random.randi() % REGION.size.y)
	return REGION.position + offset


func _cost_of(path: Array[Vector2i], grid: AStarGrid2D) -> float:
	var cost := 0.0
	for index in range(1, path.size()):
		check(not grid.is_point_solid(path[index]))
		cost += path[index].distance_to(path[index - 1]) * grid.get_point_weight_scale(path[index])
	return cost
