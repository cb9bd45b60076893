class_name WaysmithGrid
extends WaysmithPaintedMap
## Takes the place of an [AStarGrid2D]: change the name, and keep the rest.
##
## Paths are always the cheapest, a diagonal step costs √2, and weights are rounded to tenths.

## The ids that there are. After a change, call [method update].
var region := Rect2i():
	set(value):
		_is_dirty = _is_dirty or value != region
		region = value
## After a change, call [method update].
var cell_size := Vector2.ONE:
	set(value):
		_is_dirty = _is_dirty or value != cell_size
		cell_size = value
## Added to each point. After a change, call [method update].
var offset := Vector2.ZERO:
	set(value):
		_is_dirty = _is_dirty or value != offset
		offset = value
## It changes only the points. After a change, call [method update].
var cell_shape := AStarGrid2D.CELL_SHAPE_SQUARE:
	set(value):
		_is_dirty = _is_dirty or value != cell_shape
		cell_shape = value
## When a diagonal step is allowed.
var diagonal_mode := AStarGrid2D.DIAGONAL_MODE_ALWAYS:
	set(value):
		diagonal_mode = value
		if navigation != null and not _is_dirty and info.diagonals != _diagonals_for(value):
			_rebuild()
## It has no effect, as the fastest exact search is always chosen.
var jumping_enabled := false
## It has no effect.
var default_compute_heuristic := AStarGrid2D.HEURISTIC_EUCLIDEAN
## It has no effect.
var default_estimate_heuristic := AStarGrid2D.HEURISTIC_EUCLIDEAN

var _is_dirty := false
var _solids := PackedByteArray()
var _weights := PackedFloat32Array()


## Makes the cells of [member region], all open and of weight 1, if [method is_dirty].
func update() -> void:
	if not _is_dirty:
		return
	_is_dirty = false
	navigation = null
	_bounds = Rect2i()
	if not region.has_area() or not _can_cover(region, Waysmith.LAYOUT_SQUARE):
		return
	_clear_cells(region, Ground.PLAIN)
	_solids = _penalties.duplicate()
	_weights.resize(region.get_area())
	_weights.fill(1.0)
	_rebuild()


## Whether [method update] must be called.
func is_dirty() -> bool:
	return _is_dirty


## Empties [member region].
func clear() -> void:
	region = Rect2i()
	update()


## Whether [member region] has this id.
func is_in_bounds(x: int, y: int) -> bool:
	return region.has_point(Vector2i(x, y))


## Whether [member region] has this id.
func is_in_boundsv(id: Vector2i) -> bool:
	return region.has_point(id)


## A solid cell stops both movement and sight.
func set_point_solid(id: Vector2i, solid := true) -> void:
	var index := _index_of(id)
	if index >= 0:
		_solids[index] = int(solid)
		_paint(index, Ground.WALL if solid else Ground.PLAIN, _weights[index])


## Whether it was made solid.
func is_point_solid(id: Vector2i) -> bool:
	var index := _index_of(id)
	return index >= 0 and _solids[index] != 0


## A step into the cell costs its length times this, which counts from 0.1 to 1001.
func set_point_weight_scale(id: Vector2i, weight_scale: float) -> void:
	var index := _index_of(id)
	if index >= 0 and _is_weight(weight_scale):
		_weights[index] = weight_scale
		_paint(index, Ground.WALL if _solids[index] != 0 else Ground.PLAIN, weight_scale)


## As it was set.
func get_point_weight_scale(id: Vector2i) -> float:
	var index := _index_of(id)
	return _weights[index] if index >= 0 else 0.0


## Sets the cells of [param area] that are in [member region].
func fill_solid_region(area: Rect2i, solid := true) -> void:
	for id in _ids_in(area):
		set_point_solid(id, solid)


## Sets the cells of [param area] that are in [member region].
func fill_weight_scale_region(area: Rect2i, weight_scale: float) -> void:
	if _is_weight(weight_scale):
		for id in _ids_in(area):
			set_point_weight_scale(id, weight_scale)


## The id, position, solid and weight_scale of each cell of [param area].
func get_point_data_in_region(area: Rect2i) -> Array[Dictionary]:
	var cells: Array[Dictionary] = []
	for id in _ids_in(area):
		var cell := {"id": id, "position": get_point_position(id), "solid": is_point_solid(id)}
		cell["weight_scale"] = get_point_weight_scale(id)
		cells.append(cell)
	return cells


func sync() -> bool:
	return _is_updated() and super()


func id_to_cell(id: Vector2i) -> Vector2i:
	return id - _bounds.position


func cell_to_id(cell: Vector2i) -> Vector2i:
	return cell + _bounds.position


func _cells_to_ids(cells: Array[Vector2i]) -> Array[Vector2i]:
	return _shifted(cells)


func _rebuild() -> void:
	_make_navigation(Waysmith.LAYOUT_SQUARE, _diagonals_for(diagonal_mode))
	var half := cell_size / 2.0
	match cell_shape:
		AStarGrid2D.CELL_SHAPE_ISOMETRIC_RIGHT:
			transform = Transform2D(Vector2(half.x, -half.y), half, offset + half)
		AStarGrid2D.CELL_SHAPE_ISOMETRIC_DOWN:
			transform = Transform2D(half, Vector2(-half.x, half.y), offset + half)
		_:
			transform = Transform2D(0.0, cell_size, 0.0, offset)
	transform = transform.translated_local(Vector2(_bounds.position) - Vector2(0.5, 0.5))
	changed.emit()


func _is_updated() -> bool:
	if _is_dirty:
		push_error("The WaysmithGrid has changed its shape. Call update().")
	return not _is_dirty


func _is_weight(weight: float) -> bool:
	if not weight >= 0.0:
		push_error("A weight must be 0 or more, and not %s." % weight)
	return weight >= 0.0


func _index_of(id: Vector2i) -> int:
	if not _is_updated():
		return -1
	if not _bounds.has_point(id):
		push_error("The id %s is outside the WaysmithGrid's region, %s." % [id, _bounds])
		return -1
	return (id.y - _bounds.position.y) * _bounds.size.x + id.x - _bounds.position.x


func _ids_in(area: Rect2i) -> Array[Vector2i]:
	var ids: Array[Vector2i] = []
	var inside := area.intersection(_bounds) if _is_updated() else Rect2i()
	for y in range(inside.position.y, inside.end.y):
		for x in range(inside.position.x, inside.end.x):
			ids.append(Vector2i(x, y))
	return ids
