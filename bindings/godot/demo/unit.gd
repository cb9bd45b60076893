@tool
extends Node2D
## A round token that shows which way it faces.

@export var color := Color.WHITE:
	set(value):
		color = value
		queue_redraw()


func _draw() -> void:
	var rim := Color(0.06, 0.07, 0.1)
	draw_circle(Vector2.ZERO, 11.5, rim, true, -1.0, true)
	draw_circle(Vector2.ZERO, 9.5, color, true, -1.0, true)
	draw_polyline([Vector2(-1, -4.5), Vector2(4, 0), Vector2(-1, 4.5)], rim, 1.5, true)
