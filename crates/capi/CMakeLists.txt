# add_subdirectory() this folder, and link the target `terrella`.
cmake_minimum_required(VERSION 3.16)
project(terrella NONE)

set(TERRELLA_LIBRARY "" CACHE FILEPATH "A library built for a console; if empty, cargo builds one for this computer")

add_library(terrella INTERFACE)
target_include_directories(terrella INTERFACE include)

if(TERRELLA_LIBRARY)
  target_link_libraries(terrella INTERFACE "${TERRELLA_LIBRARY}")
else()
  set(target_dir "${CMAKE_CURRENT_SOURCE_DIR}/target")
  set(library "${target_dir}/release/${CMAKE_STATIC_LIBRARY_PREFIX}terrella${CMAKE_STATIC_LIBRARY_SUFFIX}")
  add_custom_target(terrella_cargo
    COMMAND cargo build --release --target-dir "${target_dir}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${library}"
    VERBATIM)
  add_dependencies(terrella terrella_cargo)
  target_link_libraries(terrella INTERFACE "${library}")
endif()
