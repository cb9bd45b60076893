extends "unit.gd"
## Walks between two stops. The road tile in the gateway between them has a weight of 60, mistyped
## for 0.60, so it goes the long way round. The manual's guide to captures finds and cures that.

## Tiles' coordinates.
@export var stops: Array[Vector2i] = []
@export var ground: TileMapLayer

var _next_stop := 0

@onready var _agent: WaysmithAgent2D = $Agent
@onready var _pause: Timer = $Pause


func _ready() -> void:
	_agent.target_reached.connect(_pause.start)
	_pause.timeout.connect(_turn_to_next_stop)
	resume()


func resume() -> void:
	_pause.stop()
	_agent.target_position = ground.map_to_local(stops[_next_stop])


func _turn_to_next_stop() -> void:
	_next_stop = (_next_stop + 1) % stops.size()
	resume()
