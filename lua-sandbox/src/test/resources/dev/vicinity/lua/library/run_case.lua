-- Runs one line of a file in cases/ and gives what follows its " --> ". Those results were written by lua5.2.
local show = require("show")

return function(source)
  local chunk, problem = load(source:gsub("<NL>", "\n"), "=case", "t", setmetatable({}, { __index = _G }))
  return chunk and show(pcall(chunk)) or "syntax " .. show(problem)
end
