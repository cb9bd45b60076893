extends Node2D
# Checks, and small maps to make them on.

# The tiles of tile_set_of, by their glyphs: plain, wall, mud, water and a pillar with a collider.
const GLYPHS := ".#~wo"

var errors: Array[String]
var failures: Array[String] = []
var checks := 0


func check(is_so: bool, what := "") -> void:
	checks += 1
	if not is_so:
		var calls := get_stack().filter(
			func(at: Dictionary) -> bool: return "_test" in at["source"]
		)
		failures.append("line %s: %s" % [calls[0]["line"] if calls else "?", what])


func equal(actual: Variant, expected: Variant) -> void:
	check(actual == expected, "%s is not %s" % [actual, expected])


func near(actual: float, expected: float, margin := 0.001) -> void:
	check(absf(actual - expected) <= margin, "%s is not near %s" % [actual, expected])


# There has been an error since the last call of this, and each has the text.
func refused(text: String) -> void:
	var all_fit := errors.all(func(error: String) -> bool: return text in error)
	check(not errors.is_empty() and all_fit, "expected errors with '%s': %s" % [text, errors])
	errors.clear()


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


# Waits for at most 20 seconds of play.
func until(condition: Callable) -> void:
	for frame in 1200:
		if condition.call():
			break
		await get_tree().process_frame
	check(condition.call(), "it never happened")


func level_of(rows: Array[String], more := {}) -> WsNavigation:
	var wall := {"glyph": "#", "name": "wall", "blocksMovement": true, "blocksSight": true}
	var level := {"waysmith": 1, "terrains": [{"glyph": ".", "name": "plain"}, wall], "rows": rows}
	return Waysmith.parse_level(JSON.stringify(level.merged(more)))


func tile_set_of(shape := TileSet.TILE_SHAPE_SQUARE) -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_shape = shape
	tiles.tile_size = Vector2i(16, 16) if shape == TileSet.TILE_SHAPE_SQUARE else Vector2i(32, 20)
	tiles.add_physics_layer()
	var types := {"solid": TYPE_BOOL, "see_through": TYPE_BOOL, "weight_scale": TYPE_FLOAT}
	for key: String in types:
		tiles.add_custom_data_layer()
		tiles.set_custom_data_layer_name(tiles.get_custom_data_layers_count() - 1, key)
		tiles.set_custom_data_layer_type(tiles.get_custom_data_layers_count() - 1, types[key])
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(
		Image.create_empty(16 * GLYPHS.length(), 16, false, Image.FORMAT_RGBA8)
	)
	tiles.add_source(atlas, 0)
	for index in GLYPHS.length():
		atlas.create_tile(Vector2i(index, 0))
		var tile := atlas.get_tile_data(Vector2i(index, 0), 0)
		tile.set_custom_data("solid", GLYPHS[index] in "#w")
		tile.set_custom_data("see_through", GLYPHS[index] == "w")
		tile.set_custom_data("weight_scale", 5.0 if GLYPHS[index] == "~" else 0.0)
		if GLYPHS[index] == "o":
			tile.add_collision_polygon(0)
			tile.set_collision_polygon_points(0, 0, [Vector2(0, 0), Vector2(4, 0), Vector2(0, 4)])
	return tiles


func layer_of(rows: Array[String], tiles := tile_set_of()) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = tiles
	for y in rows.size():
		for x in rows[y].length():
			paint(layer, Vector2i(x, y), rows[y][x])
	add_child(layer)
	return layer


func paint(layer: TileMapLayer, id: Vector2i, glyph: String) -> void:
	layer.set_cell(id, 0, Vector2i(GLYPHS.find(glyph), 0) if glyph != " " else Vector2i(-1, -1))
