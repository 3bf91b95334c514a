-- Writes any values as one line of ASCII, with numbers in full.
local function show(value)
  if type(value) == "string" then
    return '"' .. value:gsub("[^ -~]", function(c) return "\\" .. c:byte() end) .. '"'
  elseif type(value) == "number" then
    return value ~= value and "nan" or value == 0 and "0" or string.format("%.17g", value)
  elseif type(value) == "boolean" or value == nil then
    return tostring(value)
  end
  return type(value)
end

return function(...)
  local shown = {}
  for i = 1, select("#", ...) do
    shown[i] = show((select(i, ...)))
  end
  return table.concat(shown, ", ")
end
