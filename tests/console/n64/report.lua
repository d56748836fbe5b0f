-- After each frame, adds what is new in the program's mailbox to report.txt.
local MAILBOX = 0x200000 -- a length, and then text
local memory = manager.machine.devices[":maincpu"].spaces["program"]
local file = assert(io.open("report.txt", "wb"))
local copied = 0

emu.register_frame_done(function()
    local length = memory:read_u32(MAILBOX)
    while copied < length do
        file:write(string.char(memory:read_u8(MAILBOX + 4 + copied)))
        copied = copied + 1
    end
    file:flush()
end)
