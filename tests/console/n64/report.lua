-- After each frame, adds what is new in the program's mailbox to report.txt.
local MAILBOX, MAILBOX_BYTES = 0x600000, 2 * 1024 * 1024 - 4 -- a length, and then text
local memory = manager.machine.devices[":maincpu"].spaces["program"]
local file = assert(io.open("report.txt", "wb"))
local copied = 0

emu.register_frame_done(function()
    local length = memory:read_u32(MAILBOX)
    while copied < length do
        local word = string.pack(">I4", memory:read_u32(MAILBOX + 4 + copied // 4 * 4))
        local text = word:sub(copied % 4 + 1, copied % 4 + length - copied)
        file:write(text)
        copied = copied + #text
    end
    file:flush()
    if length == MAILBOX_BYTES then
        copied = 0
        memory:write_u32(MAILBOX, 0)
    end
end)
