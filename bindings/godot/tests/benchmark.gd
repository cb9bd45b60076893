extends SceneTree
# Times get_id_path on AStarGrid2D and on each kind of Waysmith map, in turns.

const MAPS: Array[String] = ["brc202d", "Aftershock"]
const ROWS := 100
const ROUNDS := 3
const TARGETS := {"baked": 100.0, "tile map": 20.0, "tile map, filled": 20.0}

var _has_missed := false


func _initialize() -> void:
	await process_frame
	print("| map | asked of | ready in, ms | µs | times as fast | slowest, µs | least gain |")
	print("|---|---|--:|--:|--:|--:|--:|")
	for map in MAPS:
		await _measure(map, OS.get_cmdline_user_args()[0].path_join(map + ".map"))
	quit(int(_has_missed))


func _measure(title: String, file: String) -> void:
	var rows := FileAccess.get_file_as_string(file).replace("\r", "").split("\n", false).slice(4)
	var layer := _layer_of(rows, false)
	var filled := _layer_of(rows, true)
	var scripted := _layer_of(rows, false)
	var script := GDScript.new()
	script.source_code = "extends TileMapLayer"
	script.reload()
	scripted.set_script(script)
	await process_frame
	await process_frame
	var makers := {
		"AStarGrid2D": _fill.bind(AStarGrid2D.new(), rows),
		"baked": WaysmithMap.open.bind(_bake(rows)),
		"WaysmithGrid": _fill.bind(WaysmithGrid.new(), rows),
		"tile map": _follow.bind(layer, true),
		"tile map, filled": _follow.bind(filled, true),
		"tile map, filled, checked once a frame": _follow.bind(filled, false),
		"tile map, filled, with its speed-up built": _follow_with_speed_up.bind(filled),
		"tile map with another script": _follow.bind(scripted, true),
	}
	var queries := _queries_of(file + ".scen")
	var maps := {}
	var making := {}
	var times := {}
	for kind: String in makers:
		var start := Time.get_ticks_usec()
		maps[kind] = makers[kind].call()
		maps[kind].get_id_path(queries[0]["from"], queries[0]["to"])
		making[kind] = (Time.get_ticks_usec() - start) / 1000.0
		times[kind] = []
	for round_index in ROUNDS:
		for kind: String in maps:
			times[kind].append(_time(maps[kind], queries))
	for kind: String in maps:
		_report(title, kind, making[kind], times[kind], times["AStarGrid2D"])
	_time_edits(title, maps["tile map"], layer, queries)
	var start := Time.get_ticks_usec()
	for index in ROWS:
		filled.update_internals()
	var idle := (Time.get_ticks_usec() - start) / float(ROWS)
	print("| %s | `update_internals` alone, filled | | %.1f | | | |" % [title, idle])
	for own: TileMapLayer in [layer, filled, scripted]:
		own.free()


func _follow(layer: TileMapLayer, checks_each_search: bool) -> WaysmithTileMap:
	var map := WaysmithTileMap.new([layer])
	map.checks_each_search = checks_each_search
	return map


func _follow_with_speed_up(layer: TileMapLayer) -> WaysmithTileMap:
	var map := _follow(layer, true)
	map.sync()
	Waysmith.build_speed_up(map.navigation, "", Callable())
	return map


func _time(map: RefCounted, queries: Array[Dictionary]) -> Array[float]:
	var times: Array[float] = []
	for query in queries:
		var from: Vector2i = query["from"]
		var to: Vector2i = query["to"]
		var start := Time.get_ticks_usec()
		var path: Array[Vector2i] = map.call("get_id_path", from, to)
		times.append(Time.get_ticks_usec() - start)
		var length := 0.0
		for index in range(1, path.size()):
			length += path[index].distance_to(path[index - 1])
		if absf(length - query["length"]) > 0.01:
			push_error("A path is %f long, and not %f." % [length, query["length"]])
	return times


func _report(title: String, kind: String, making: float, own: Array, peer: Array) -> void:
	var best := _best_round(own)
	var peer_best := _best_round(peer)
	var gain := _mean(peer_best) / _mean(best)
	var least := INF
	for index in ROWS:
		least = minf(least, peer_best[index] / maxf(best[index], 1.0))
	var slowest: float = own.map(func(times: Array) -> float: return times.max()).max()
	var misses: bool = gain < TARGETS.get(kind, 0.0)
	_has_missed = _has_missed or misses
	var note := " (**missed**)" if misses else ""
	var cells := [title, kind, making, _mean(best), gain, note, slowest, least]
	print("| %s | %s | %.0f | %.1f | %.0f%s | %.0f | %.2f |" % cells)


# Each query follows a changed tile, so the time includes sending and repairing it.
func _time_edits(
	title: String, map: WaysmithMap, layer: TileMapLayer, queries: Array[Dictionary]
) -> void:
	var times: Array[float] = []
	for index in ROWS:
		var start := Time.get_ticks_usec()
		layer.set_cell(queries[index - 1]["from"], 0, Vector2i(1, 0))
		map.get_id_path(queries[index]["from"], queries[index]["to"])
		times.append(Time.get_ticks_usec() - start)
	var cells := [title, _mean(times), times.max()]
	print("| %s | tile map, with a `set_cell` each | | %.1f | | %.0f | |" % cells)


func _best_round(rounds: Array) -> Array[float]:
	var best: Array[float] = rounds[0]
	for times: Array[float] in rounds:
		best = times if _mean(times) < _mean(best) else best
	return best


func _mean(times: Array[float]) -> float:
	return times.reduce(func(sum: float, time: float) -> float: return sum + time) / times.size()


func _queries_of(file: String) -> Array[Dictionary]:
	var lines := FileAccess.get_file_as_string(file).split("\n", false).slice(1)
	var queries: Array[Dictionary] = []
	for index in ROWS:
		var words := lines[int((index + 0.5) * lines.size() / ROWS)].split_floats("\t")
		var from := Vector2i(int(words[4]), int(words[5]))
		queries.append(
			{"from": from, "to": Vector2i(int(words[6]), int(words[7])), "length": words[8]}
		)
	return queries


func _fill(grid: Variant, rows: PackedStringArray) -> RefCounted:
	grid.region = Rect2i(0, 0, rows[0].length(), rows.size())
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.update()
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] != ".":
				grid.set_point_solid(Vector2i(x, y))
	return grid


func _bake(rows: PackedStringArray) -> WaysmithFile:
	var grid: WaysmithGrid = _fill(WaysmithGrid.new(), rows)
	grid.sync()
	var file := WaysmithFile.new()
	file.bytes = Waysmith.read_blob(Waysmith.bake(grid.navigation, Callable()))
	return file


# An "@" is out of bounds, and has a tile only if the layer is filled.
func _layer_of(rows: PackedStringArray, is_filled: bool) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_custom_data_layer()
	layer.tile_set.set_custom_data_layer_name(0, "solid")
	layer.tile_set.set_custom_data_layer_type(0, TYPE_BOOL)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(
		Image.create_empty(32, 16, false, Image.FORMAT_L8)
	)
	layer.tile_set.add_source(atlas, 0)
	atlas.create_tile(Vector2i(0, 0))
	atlas.create_tile(Vector2i(1, 0))
	atlas.get_tile_data(Vector2i(1, 0), 0).set_custom_data("solid", true)
	for y in rows.size():
		for x in rows[y].length():
			if is_filled or rows[y][x] != "@":
				layer.set_cell(Vector2i(x, y), 0, Vector2i(int(rows[y][x] != "."), 0))
	root.add_child(layer)
	return layer
