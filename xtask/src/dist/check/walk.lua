
-- The check adds this to the example for LÖVE. It presses a key, and reports on the frame after that.
local update, frames = love.update, 0

function love.update(seconds)
    frames = frames + 1
    if frames == 2 then love.keypressed("right") end
    update(seconds)
    if frames <= 2 then print(love.window.getTitle()) end
    if frames ~= 2 then return end
    love.graphics.captureScreenshot(function(picture)
        local seen, colours = {}, 0
        picture:mapPixel(function(_, _, red, green, blue, alpha)
            local colour = red * 65536 + green * 256 + blue
            if not seen[colour] then seen[colour], colours = true, colours + 1 end
            return red, green, blue, alpha
        end)
        print(colours)
        local file = assert(io.open(os.getenv("SCREENSHOT"), "wb"))
        file:write(picture:encode("png"):getString())
        file:close()
        love.event.quit()
    end)
end

-- LÖVE would show the error in its window, and wait.
function love.errorhandler(message)
    io.stderr:write(message, "\n")
    os.exit(1)
end
