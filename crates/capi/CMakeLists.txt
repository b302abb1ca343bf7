# add_subdirectory() this folder, and link the target `terrella`.
cmake_minimum_required(VERSION 3.16)
project(terrella C)

set(TERRELLA_LIBRARY "" CACHE FILEPATH "A library built for a console; if empty, cargo builds one for this computer")
set(TERRELLA_FEATURES "default" CACHE STRING "The parts of the engine that cargo builds, such as hills;files")

# The archive that cargo makes also exports Rust's own fmod, sqrt, memcpy and division, which would
# replace the game's. So the library is made from an object that exports only terrella_*.
if(TERRELLA_LIBRARY)
  # A console may lack what Rust calls, so those routines are linked in and then hidden. Their
  # bitcode goes too, or tools with a plugin for LLVM would read it in place of the object.
  set(object "${CMAKE_CURRENT_BINARY_DIR}/terrella${CMAKE_C_OUTPUT_EXTENSION}")
  add_custom_command(OUTPUT "${object}"
    COMMAND "${CMAKE_LINKER}" -r -u terrella_world_tick "${TERRELLA_LIBRARY}" -o "${object}.whole"
    COMMAND "${CMAKE_OBJCOPY}" --wildcard "--keep-global-symbol=terrella_*" -R ".llvm*"
            "${object}.whole" "${object}"
    DEPENDS "${TERRELLA_LIBRARY}"
    VERBATIM)
  add_custom_target(terrella_object DEPENDS "${object}")
else()
  set(target_dir "${CMAKE_CURRENT_SOURCE_DIR}/target")
  set(object "${target_dir}/release/terrella${CMAKE_C_OUTPUT_EXTENSION}")
  string(REPLACE ";" "," features "${TERRELLA_FEATURES}")
  add_custom_target(terrella_object
    COMMAND cargo rustc --release --no-default-features "--features=${features}"
            --target-dir "${target_dir}" -- "--emit=obj=${object}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${object}"
    VERBATIM)
endif()

# Xcode makes no library of objects alone.
set(source "${CMAKE_CURRENT_BINARY_DIR}/header.c")
file(GENERATE OUTPUT "${source}" CONTENT "#include \"terrella.h\"\n")

add_library(terrella STATIC "${source}" "${object}")
add_dependencies(terrella terrella_object)
target_include_directories(terrella PUBLIC include)
