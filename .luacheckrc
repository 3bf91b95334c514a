std = "lua52"
max_line_length = 120
exclude_files = { "**/target/**" }
read_globals = { "component", "component_snapshot", "engine", "entity", "input", "json", "log", "physics", "vfs" }

-- Annotations declare the globals, as functions with no body.
files["builtin-assets/**/annotations"] = {
  unused = false,
  globals = { "component", "component_snapshot", "engine", "entity", "input", "json", "log", "physics", "vfs",
    "debug", "loadstring", "os", "package", "require", "unpack", "ResolveRequire" },
}
