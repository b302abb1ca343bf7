cmake_minimum_required(VERSION 3.16)
project(game C)

# In a copy of this folder, pass -Dterrella_DIR=THE_RELEASE/lib/cmake/terrella.
find_package(terrella REQUIRED CONFIG HINTS "${CMAKE_CURRENT_SOURCE_DIR}/../.." NO_CMAKE_FIND_ROOT_PATH)

add_executable(game game.c terminal.c save_file.c)
target_compile_features(game PRIVATE c_std_99)
target_link_libraries(game PRIVATE terrella::terrella)
