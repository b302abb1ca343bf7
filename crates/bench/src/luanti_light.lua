-- Times both channels of light in the map chunks that hold the surface, as a Lua mapgen asks for them.
local SIDE, STEPS, REPEATS = 80, 12, 3
local seconds, blocks = 0, 0

minetest.register_on_generated(function()
	local chunk, best = minetest.get_mapgen_object("voxelmanip"), math.huge
	for _ = 1, REPEATS do
		chunk:set_lighting({day = 0, night = 0})
		local wall_start, cpu_start = minetest.get_us_time(), os.clock()
		chunk:calc_lighting()
		-- Each clock counts a little more than the call, so the lower one is the fairer.
		best = math.min(best, (minetest.get_us_time() - wall_start) / 1e6, os.clock() - cpu_start)
	end
	seconds, blocks = seconds + best, blocks + SIDE ^ 3
end)

local function emerge(step)
	if step == STEPS then
		minetest.safe_file_write(minetest.get_worldpath() .. "/result", tostring(seconds * 1e9 / blocks))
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
