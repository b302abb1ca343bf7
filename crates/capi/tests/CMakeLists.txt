cmake_minimum_required(VERSION 3.16)
project(terrella_tests C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 11)
add_compile_options(-Wall -Wextra -pedantic -Werror)

# The example brings the library's target with it.
add_subdirectory(../example example)

add_executable(tests main.c support.c refusals.c playing.c saves.c players.c batches.c room.c maps.c
               shapes.c horizon.c light.c hashes.c living.c life.c survival.c together.c versions.c)
add_executable(from_cpp from_cpp.cpp)
target_link_libraries(tests PRIVATE terrella)
target_link_libraries(from_cpp PRIVATE terrella)

add_executable(own_routines own_routines.c)
target_compile_options(own_routines PRIVATE -fno-builtin)
target_link_libraries(own_routines PRIVATE terrella m)
