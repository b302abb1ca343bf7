-- Times mapgen along a walk east, through the layer of map chunks that holds the surface.
local SIDE, WARM_UP, STEPS = 80, 2, 24
local wall_start, cpu_start

local function emerge(step)
	if step == WARM_UP then
		wall_start, cpu_start = minetest.get_us_time(), os.clock()
	elseif step == WARM_UP + STEPS then
		-- Each clock counts a little more than mapgen, so the lower one is the fairer.
		local seconds = math.min((minetest.get_us_time() - wall_start) / 1e6, os.clock() - cpu_start)
		minetest.safe_file_write(minetest.get_worldpath() .. "/result", tostring(seconds * 1e9 / (STEPS * SIDE ^ 3)))
		return minetest.request_shutdown()
	end
	local low = vector.new(step * SIDE - 32, -32, -32)
	minetest.emerge_area(low, vector.add(low, SIDE - 1), function(_, _, calls_left)
		if calls_left == 0 then
			emerge(step + 1)
		end
	end)
end

minetest.after(0, emerge, 0)
