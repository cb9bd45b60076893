extends "unit.gd"
## Walks between its stops, and turns red while it sees one of the party.

const CALM := Color(1.0, 0.76, 0.25)
const ALARMED := Color(1.0, 0.33, 0.3)

## Tiles' coordinates.
@export var stops: Array[Vector2i] = []
@export var ground: TileMapLayer

var _next_stop := 0
var _in_sight := 0

@onready var _agent: WaysmithAgent2D = $Agent
@onready var _vision: WaysmithVision2D = $Vision


func _ready() -> void:
	_agent.target_reached.connect(_turn_to_next_stop)
	_agent.target_blocked.connect(_turn_to_next_stop)
	_vision.spotted.connect(_count_in_sight.bind(1).unbind(1))
	_vision.lost.connect(_count_in_sight.bind(-1).unbind(1))
	_count_in_sight(0)
	resume()


func resume() -> void:
	_agent.target_position = ground.map_to_local(stops[_next_stop])


func _turn_to_next_stop() -> void:
	_next_stop = (_next_stop + 1) % stops.size()
	resume()


func _count_in_sight(change: int) -> void:
	_in_sight += change
	color = ALARMED if _in_sight > 0 else CALM
	_vision.color = Color(color, 0.6)
