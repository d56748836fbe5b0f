-- Watches a libdragon ROM for libdragon.py, which writes plan.lua and reads what this saves.
local plan = dofile("plan.lua")
local memory = manager.machine.devices[":maincpu"].spaces["program"]
local log = assert(io.open("log.txt", "wb"))

local function save(name, address, width, height, pixel_bytes)
    local file = assert(io.open(name .. ".frame", "wb"))
    file:write(string.pack(">I4I4I4", width, height, pixel_bytes))
    for at = address, address + width * height * pixel_bytes - 1, 4 do
        file:write(string.pack(">I4", memory:read_u32(at)))
    end
    file:close()
end

local function say(text)
    log:write(text)
    log:flush()
end

-- The IS-Viewer, which libdragon logs to, is a little memory on the cartridge. MAME has none.
local VIEWER, LENGTH, TEXT, VIEWER_END = 0x13FF0000, 0x13FF0014, 0x13FF0020, 0x13FF021F
local words, line = {}, ""

local function hear(length)
    local parts = {}
    for at = TEXT, TEXT + length - 1, 4 do
        parts[#parts + 1] = string.pack(">I4", words[at] or 0)
    end
    local text = table.concat(parts):sub(1, length)
    line = line .. text
    local name, address, width, height, bytes = line:match("@frame (%S+) (%d+) (%d+) (%d+) (%d+)\n")
    if name then
        save(name, tonumber(address), tonumber(width), tonumber(height), tonumber(bytes))
    end
    line = line:match("[^\n]*$")
    say(text)
end

-- Global, or they would be collected.
viewer_reads = memory:install_read_tap(VIEWER, VIEWER_END, "viewer", function(address)
    return words[address] or 0
end)
viewer_writes = memory:install_write_tap(VIEWER, VIEWER_END, "viewer", function(address, word)
    words[address] = word
    if address == LENGTH then
        hear(word)
    end
end)

local VI_CONTROL, VI_ORIGIN, VI_WIDTH = 0x04400000, 0x04400004, 0x04400008
local refresh = 0

local function hold(buttons)
    for tag, port in pairs(manager.machine.ioport.ports) do
        for name, field in pairs(port.fields) do
            if tag == ":P1" and buttons[name] then
                field:set_value(1)
            elseif tag == ":P1" then
                field:clear_value()
            end
        end
    end
end

emu.register_frame_done(function()
    refresh = refresh + 1
    if plan.buttons[refresh] then
        hold(plan.buttons[refresh])
    end
    if plan.screens[refresh] then
        local width = memory:read_u32(VI_WIDTH)
        local pixel_bytes = memory:read_u32(VI_CONTROL) & 3 == 3 and 4 or 2
        save(refresh, memory:read_u32(VI_ORIGIN) & 0xFFFFFF, width, width * 3 // 4, pixel_bytes)
    end
    if refresh == plan.last_screen then
        say("@finished\n")
    end
end)
