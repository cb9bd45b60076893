extends RefCounted
# A world's recorders. Each is for one navigation, so they start again when that is replaced.

enum Kind { FILE, SINK, RING, EDITOR }

var _map: WaysmithMap
var _navigation: WsNavigation
# Each takes a navigation, and returns its recorder, or null after an error.
var _starters: Dictionary[Kind, Callable] = {}
var _running: Dictionary[Kind, WsRecorder] = {}
var _files := 0
var _listening := WsListening.new()


func follow(map: WaysmithMap) -> void:
	if _map != null:
		_map.changed.disconnect(_keep_up)
	_map = map
	if _map != null:
		_map.changed.connect(_keep_up)
	_keep_up()


func record_to_file(path: String) -> bool:
	_files = 0
	return _start(Kind.FILE, _start_file.bind(ProjectSettings.globalize_path(path)))


func record_to_sink(sink: Callable) -> bool:
	return _start(Kind.SINK, _start_sink.bind(sink))


func record_in_ring(bytes: int) -> bool:
	return _start(Kind.RING, _start_ring.bind(bytes))


func listen(port: int, token: String, address: String) -> bool:
	_listening.port = port
	_listening.token = token
	_listening.address = address
	return _start(Kind.EDITOR, _start_listener)


func get_listener() -> WsRecorder:
	return _running.get(Kind.EDITOR)


func save_ring(path: String) -> bool:
	if not _running.has(Kind.RING):
		push_error("There is no ring to save. Call record_in_ring() first.")
		return false
	var contents := Waysmith.ring_contents(_running[Kind.RING])
	if contents == null:
		return false
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file != null and file.store_buffer(Waysmith.read_blob(contents)):
		file.flush()
		if file.get_error() == OK:
			return true
	var error := FileAccess.get_open_error() if file == null else ERR_FILE_CANT_WRITE
	push_error("%s cannot be written: %s." % [path, error_string(error)])
	return false


# Whether an editor has changed the map.
func end_frame() -> bool:
	_keep_up()
	return not _running.is_empty() and Waysmith.end_frame(_navigation)


func stop() -> bool:
	_starters.clear()
	return not _running.keys().map(_finish).has(false)


func _keep_up() -> void:
	var navigation: WsNavigation = null if _map == null else _map.navigation
	if navigation == _navigation:
		return
	_navigation = navigation
	for kind: Kind in _starters.keys():
		if navigation == null:
			_finish(kind)
		else:
			_start(kind, _starters[kind])


func _start(kind: Kind, starter: Callable) -> bool:
	_finish(kind)
	_starters.erase(kind)
	_keep_up()
	var recorder: WsRecorder = starter.call(_navigation)
	if recorder != null:
		_starters[kind] = starter
		_running[kind] = recorder
	return recorder != null


func _finish(kind: Kind) -> bool:
	var recorder: WsRecorder = _running.get(kind)
	_running.erase(kind)
	return recorder == null or Waysmith.finish_recording(recorder) == Waysmith.OK


func _start_file(navigation: WsNavigation, path: String) -> WsRecorder:
	_files += 1
	if _files > 1:
		path = path.get_basename() + "-%d" % _files + path.trim_prefix(path.get_basename())
	return Waysmith.record_to_file(navigation, path)


func _start_sink(navigation: WsNavigation, sink: Callable) -> WsRecorder:
	return Waysmith.record_to_sink(navigation, sink)


func _start_ring(navigation: WsNavigation, bytes: int) -> WsRecorder:
	return Waysmith.record_in_ring(navigation, bytes)


func _start_listener(navigation: WsNavigation) -> WsRecorder:
	var listener := Waysmith.listen_for_editor(navigation, _listening)
	if listener != null:
		_listening.port = Waysmith.editor_address(listener).rsplit(":", true, 1)[1].to_int()
		_listening.token = Waysmith.editor_token(listener)
	return listener
