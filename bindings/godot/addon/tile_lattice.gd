extends RefCounted
# Puts a tile set's cells into rows and columns of squares, or of hexes with odd rows shifted.
# It asks the layer where cells are, and so serves each of Godot's shapes, layouts and axes.

var is_hex := false
# Whether rows and columns are just the tiles' own coordinates.
var is_plain := true
# From steps towards two neighbours to the layer's pixels.
var steps_to_local: Transform2D

var _local_to_steps: Transform2D
# A layer of its own, since the game may free its layers.
var _layer := TileMapLayer.new()


func _init(tile_set: TileSet) -> void:
	_layer.tile_set = TileSet.new()
	for property: String in ["tile_shape", "tile_layout", "tile_offset_axis", "tile_size"]:
		_layer.tile_set.set(property, tile_set.get(property))
	var first := TileSet.CELL_NEIGHBOR_RIGHT_SIDE
	var second := TileSet.CELL_NEIGHBOR_BOTTOM_SIDE
	if tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		first = TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_SIDE
		second = TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_SIDE
	elif tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE:
		is_hex = true
		second = TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_SIDE
		if tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_VERTICAL:
			first = TileSet.CELL_NEIGHBOR_BOTTOM_SIDE
	var origin := _layer.map_to_local(Vector2i.ZERO)
	steps_to_local = Transform2D(_centre_of(first) - origin, _centre_of(second) - origin, origin)
	_local_to_steps = steps_to_local.affine_inverse()
	for id: Vector2i in [Vector2i(1, 0), Vector2i(0, 1), Vector2i(2, 0), Vector2i(0, 2)]:
		is_plain = is_plain and _measure(id) == id


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_layer.free()


func from_id(id: Vector2i) -> Vector2i:
	return id if is_plain else _measure(id)


func to_id(place: Vector2i) -> Vector2i:
	return place if is_plain else _layer.local_to_map(to_local(place))


func to_local(place: Vector2i) -> Vector2:
	return steps_to_local * Vector2(place.x - (place.y >> 1 if is_hex else 0), place.y)


func _measure(id: Vector2i) -> Vector2i:
	var steps := Vector2i((_local_to_steps * _layer.map_to_local(id)).round())
	return Vector2i(steps.x + (steps.y >> 1 if is_hex else 0), steps.y)


func _centre_of(neighbour: TileSet.CellNeighbor) -> Vector2:
	return _layer.map_to_local(_layer.get_neighbor_cell(Vector2i.ZERO, neighbour))
