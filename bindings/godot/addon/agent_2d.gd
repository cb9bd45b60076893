class_name WaysmithAgent2D
extends WaysmithAgent
## Moves the [Node2D] that is its parent.

## Whether the parent turns to face the way that it goes.
@export var turns_parent := false

## Set it to send the agent to the cell of this global position.
var target_position := Vector2.ZERO:
	get:
		return target_position if _target == null else _target
	set(value):
		if _go_to(value):
			target_position = value
## In global pixels a second.
var velocity := Vector2.ZERO


## What is left of its way, in global positions.
func get_current_navigation_path() -> PackedVector2Array:
	var points := PackedVector2Array()
	for waypoint in _waypoints():
		points.append(_joined.get_placement() * _joined.map.place_to_point(waypoint.place))
	return points


func _get_place_type() -> Variant.Type:
	return TYPE_VECTOR2


func _get_place() -> Variant:
	var body := get_parent() as Node2D
	if body == null:
		return null
	return body.global_position


func _position_of(place: Variant) -> Vector2:
	return _joined.get_cell_transform().affine_inverse() * (place as Vector2)


func _get_corners() -> Array:
	var info := _joined.map.info
	var bounds := _joined.get_cell_transform() * Rect2(0, 0, info.width, info.height)
	return [bounds.position, bounds.end]


func _move_parent() -> void:
	var body := get_parent() as Node2D
	var placement := _joined.get_placement()
	var cells := placement * _joined.map.transform
	body.global_position = placement * _joined.map.place_to_point(state.place)
	velocity = cells.basis_xform(state.velocity)
	if turns_parent:
		body.global_rotation = (
			cells.basis_xform(Vector2.from_angle(deg_to_rad(state.facing))).angle()
		)
