extends "test_case.gd"
# Runs the conformance script. The README beside it says what each line does.

const FOLDER := "res://conformance/"

var _digest := 0
var _word := ""
var _n := PackedFloat64Array()
var _count := 0
var _world: WsNavigation
var _finder: WsFinder
var _sight: WsSight
var _simulation: WsSimulation
var _query := WsQuery.new()
var _index := Waysmith.new_index(WsIndexSetup.new())
var _bodies := PackedInt64Array()


func test_digest() -> void:
	for line in FileAccess.get_file_as_string(FOLDER + "script.txt").split("\n", false):
		var words := line.strip_edges().split(" ", false)
		if words.is_empty() or words[0].begins_with("#"):
			continue
		_n.clear()
		for word in words.slice(1):
			if word.is_valid_float():
				_n.append(word.to_float())
			else:
				_word = word
		_count = _n.size()
		_n.resize(64)
		call("_run_" + words[0])
	equal(_digest, FileAccess.get_file_as_string(FOLDER + "digest.txt").to_int())


func _mix(value: Variant) -> void:
	match typeof(value):
		TYPE_INT, TYPE_BOOL:
			_digest = posmod(_digest * 65599 + int(value), 1000000007)
		TYPE_FLOAT:
			_mix(-1 if is_inf(value) else floori(PackedFloat32Array([value])[0] * 4096 + 0.5))
		TYPE_VECTOR2I, TYPE_VECTOR2:
			_mix(value.x)
			_mix(value.y)
		TYPE_VECTOR3:
			_mix(Vector2(value.x, value.y))
			_mix(value.z)
		_:
			_mix_list(value)


func _mix_members(item: Object, members: Array[String]) -> void:
	for member in members:
		_mix(item.get(member))


func _mix_list(items: Variant, members: Array[String] = []) -> void:
	_mix(items.size())
	for item: Variant in items:
		if members.is_empty():
			_mix(item)
		else:
			_mix_members(item, members)


func _with(item: Object, members: Dictionary) -> Variant:
	for member: String in members:
		item[member] = members[member]
	return item


func _at(first: int) -> Vector2:
	return Vector2(_n[first], _n[first + 1])


func _cell(first: int) -> Vector2i:
	return Vector2i(int(_n[first]), int(_n[first + 1]))


func _point(first: int) -> Vector3:
	return Vector3(_n[first], _n[first + 1], _n[first + 2])


func _cells_from(first: int) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for index in range(first, _count - 1, 2):
		cells.append(_cell(index))
	return cells


func _ball() -> WsShape:
	return _with(WsShape.new(), {"centre": Vector3(_n[0], _n[1], 0), "radius": _n[2]})


func _adopt(world: WsNavigation) -> void:
	_world = world
	_finder = Waysmith.new_finder(world, "")
	_query.profile = ""


func _run_new() -> void:
	_adopt(Waysmith.new_world(_with(WsWorldSetup.new(), {"width": _n[0], "height": _n[1]})))


func _run_open() -> void:
	_adopt(Waysmith.parse_level(FileAccess.get_file_as_string(FOLDER + _word)))


func _run_bake() -> void:
	_adopt(Waysmith.open_copy(Waysmith.read_blob(Waysmith.bake(_world, Callable()))))


func _run_reload() -> void:
	if _simulation == null:
		_adopt(Waysmith.load(Waysmith.read_blob(Waysmith.save(_world)), null))
		return
	var bytes := Waysmith.read_blob(Waysmith.save_simulation(_simulation))
	var loaded := Waysmith.load_simulation(bytes, null)
	_adopt(loaded[0])
	_simulation = loaded[1]


func _run_repair() -> void:
	_mix(Waysmith.repair_speed_ups(_world, int(_n[0])) == Waysmith.OK)


func _run_block() -> void:
	var sides := {"x": _n[0], "y": _n[1], "width": _n[2], "height": _n[3]}
	var values := PackedByteArray()
	for i in int(_n[2] * _n[3]):
		var k := (i * i + int(_n[4]) * i) % 101 % 23
		values.append(k if k < 7 and _n[4] > 0 else 0)
	Waysmith.set_block(_world, Waysmith.LAYER_TERRAIN, _with(WsRect.new(), sides), values)


func _run_edit() -> void:
	var edit: WsEdit = _with(WsEdit.new(), {"kind": _n[0], "at": _cell(1), "to": _cell(3)})
	_with(edit, {"value": _n[5], "object": _n[6], "cost": _n[7], "is_one_way": _n[8] != 0})
	Waysmith.edit(_world, [edit])


func _run_obstacle() -> void:
	var edit: WsEdit = _with(WsEdit.new(), {"kind": Waysmith.EDIT_ADD_OBSTACLE, "form": _n[0]})
	_with(edit, {"position": _at(1), "facing": _n[3], "radius": _n[4]})
	_with(edit, {"length": _n[5], "width": _n[6]})
	_mix(Waysmith.edit(_world, [edit])[0])


func _run_place() -> void:
	var places := Waysmith.cells_to_world(_world, [_cell(0)])
	_mix(places[0])
	_mix(Waysmith.world_to_cells(_world, places)[0])


func _run_profile() -> void:
	_query.profile = _word


func _run_blocked() -> void:
	_query.blocked = _cells_from(0)


func _run_try() -> void:
	_query.edits.clear()
	for cell in _cells_from(0):
		_query.edits.append(_with(WsEdit.new(), {"at": cell, "value": 1}))


func _run_ask() -> void:
	var half := Vector2(0.5, 0.5)
	_with(_query, {"question": _n[0], "start": _cell(1), "goal": _cell(3)})
	_with(_query, {"from": _at(1) + half, "to": _at(3) + half})
	_with(_query, {"budget": _n[5], "range": _n[5], "seed": _n[5]})
	_with(_query, {"algorithm": _n[6], "smoothing": _n[7], "cells": _cells_from(8)})
	_mix_members(Waysmith.ask(_finder, [_query])[0], ["outcome", "cost"])
	_mix(Waysmith.answer_cells(_finder))
	_mix_list(Waysmith.answer_waypoints(_finder), ["at"])


func _run_field() -> void:
	_mix_members(Waysmith.answer_field(_finder, [_cell(0)])[0], ["next", "cost"])


func _run_look() -> void:
	var look: WsLook = _with(WsLook.new(), {"from": _at(0), "to": _at(2)})
	_mix_members(Waysmith.look(_world, [look])[0], ["blocker", "clarity"])


func _run_view() -> void:
	var members := {"at": _at(0), "range": _n[2], "facing": _n[3], "angle": _n[4]}
	var view: WsView = _with(WsView.new(), members)
	_mix_list(Waysmith.view_cells(_finder, view), ["at", "clarity"])
	_mix(Waysmith.view_outline(_world, view))


func _run_detect() -> void:
	var watch: WsWatch = _with(WsWatch.new(), {"at": _at(0), "facing": _n[2], "range": _n[3]})
	_with(watch, {"angle": _n[4], "target": _at(5)})
	_mix_members(Waysmith.detect(_world, [watch])[0], ["hidden_by", "score"])


func _run_sight() -> void:
	_sight = Waysmith.new_sight(_world)
	_query.fog = Waysmith.track_fog(_sight, _word, 0, null)


func _run_move() -> void:
	var members := {"object": _n[0], "at": _at(1), "facing": _n[3]}
	Waysmith.apply_to_sight(_sight, [_with(WsSightEvent.new(), members)])
	Waysmith.update_sight(_sight, _n[4])
	_mix_list(Waysmith.sightings(_sight), ["watcher", "target", "is_seen"])


func _run_fog() -> void:
	var info := Waysmith.world_info(_world)
	var block: WsRect = _with(WsRect.new(), {"width": info.width, "height": info.height})
	_mix(Waysmith.get_fog_block(_query.fog, block))


func _run_body() -> void:
	_bodies += Waysmith.insert_bodies(_index, [_ball()])


func _run_overlap() -> void:
	var found: PackedInt64Array = Waysmith.overlapping(_index, [_ball()])[1]
	_mix(Array(found).map(func(body: int) -> int: return _bodies.find(body)))


func _run_ray() -> void:
	var members := {"origin": Vector3(_n[0], _n[1], 0), "direction": Vector3(_n[2], _n[3], 0)}
	_mix(Waysmith.cast_rays(_index, [_with(WsRay.new(), members)])[0].distance)


func _run_pairs() -> void:
	_mix(Waysmith.find_pairs(_index).size())


func _run_fly() -> void:
	var volume := Waysmith.world_volume(_world)
	Waysmith.begin_flight(
		volume, _with(WsFlightQuery.new(), {"start": _point(0), "goal": _point(3)})
	)
	var flown := Waysmith.continue_flight(volume, 0xFFFFFFFF)
	_mix_members(flown[0], ["outcome", "length"])
	_mix(flown[1])


func _run_loot() -> void:
	for drop in Waysmith.draw_loot(Waysmith.new_loot(_world, _word, int(_n[0]), 0), int(_n[1])):
		_mix_members(drop, ["entry", "by_pity"])


func _run_play() -> void:
	_simulation = Waysmith.new_simulation(_world)


func _run_agent() -> void:
	_mix(Waysmith.add_agents(_simulation, [_with(WsAgentSetup.new(), {"at": _at(0)})])[0])


func _run_order() -> void:
	var order: WsOrder = _with(WsOrder.new(), {"goal": _cell(2), "formation": _n[4]})
	Waysmith.order(_simulation, order, range(_n[0], _n[0] + _n[1]))


func _run_cast() -> void:
	var aim: WsAim = _with(WsAim.new(), {"from": _at(0), "at": _at(2), "skill": _word})
	_mix_list(Waysmith.cast(_simulation, aim, true), ["target", "verdict"])


func _run_tick() -> void:
	Waysmith.tick(_simulation, int(_n[0]))
	_mix_list(Waysmith.agent_events(_simulation), ["kind", "agent"])
	_mix_list(Waysmith.agents(_simulation), ["state", "at", "health"])
