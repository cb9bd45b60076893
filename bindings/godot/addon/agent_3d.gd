class_name WaysmithAgent3D
extends WaysmithAgent
## Moves the [Node3D] that is its parent, on a map that was baked with Godot's axes.

## Whether the parent turns so that its -z is the way that it goes.
@export var turns_parent := false

## Set it to send the agent to the cell of this global position.
var target_position := Vector3.ZERO:
	get:
		return target_position if _target == null else _target
	set(value):
		if _go_to(value):
			target_position = value
## In the world's units a second.
var velocity := Vector3.ZERO


## What is left of its way, in global positions.
func get_current_navigation_path() -> PackedVector3Array:
	var places := PackedVector3Array()
	for waypoint in _waypoints():
		places.append(waypoint.place)
	return places


func _get_place_type() -> Variant.Type:
	return TYPE_VECTOR3


func _get_place() -> Variant:
	var body := get_parent() as Node3D
	if body == null:
		return null
	return body.global_position


func _position_of(place: Variant) -> Vector2:
	var positions := Waysmith.world_to_positions(_joined.map.navigation, [place as Vector3])
	return Vector2(NAN, NAN) if positions.is_empty() else positions[0]


func _get_corners() -> Array:
	var info := _joined.map.info
	return [info.origin, info.origin + info.right * info.width + info.down * info.height]


func _move_parent() -> void:
	var body := get_parent() as Node3D
	body.global_position = state.place
	velocity = state.world_velocity
	if turns_parent:
		body.global_rotation.y = atan2(-state.forward.x, -state.forward.z)
