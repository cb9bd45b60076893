extends SceneTree
# Runs each test_ method of each *_test.gd. An error that a test does not expect fails it.

const TestCase := preload("test_case.gd")


class ErrorLog:
	extends Logger

	var errors: Array[String] = []
	var _mutex := Mutex.new()

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		rationale: String,
		_notifies: bool,
		_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		_mutex.lock()
		errors.append("%s %s (%s:%d)" % [code, rationale, file, line])
		_mutex.unlock()


var _log := ErrorLog.new()


func _initialize() -> void:
	OS.add_logger(_log)
	await process_frame
	var only := "".join(OS.get_cmdline_user_args())
	var results: Array[bool] = []
	for file in DirAccess.get_files_at("res://tests"):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load("res://tests/" + file)
		if not script.can_instantiate():
			results.append(false)
			continue
		for method in script.get_script_method_list():
			var title := "%s: %s" % [file, method["name"]]
			if method["name"].begins_with("test_") and (only.is_empty() or only in title):
				results.append(await _run(script, method["name"], title))
	OS.remove_logger(_log)
	print("%d of %d tests passed" % [results.count(true), results.size()])
	quit(int(results.is_empty() or false in results))


func _run(script: GDScript, method: String, title: String) -> bool:
	var test: TestCase = script.new()
	test.errors = _log.errors
	root.add_child(test)
	await test.call(method)
	var failures := test.failures
	if test.checks == 0:
		failures.append("it checked nothing")
	test.free()
	await process_frame
	failures.append_array(_log.errors)
	_log.errors.clear()
	print("ok  " if failures.is_empty() else "FAILED  ", title)
	for failure: String in failures.slice(0, 8):
		print("    ", failure)
	return failures.is_empty()
