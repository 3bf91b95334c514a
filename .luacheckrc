std = "lua52"
max_line_length = 120
exclude_files = { "**/target/**" }
read_globals = { "component", "component_snapshot", "engine", "entity", "input", "json", "log", "vfs" }
