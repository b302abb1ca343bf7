cmake_minimum_required(VERSION 3.16)
project(terrella_example C)

add_subdirectory(.. terrella)

add_executable(walk walk.c save_file.c)
target_compile_features(walk PRIVATE c_std_99)
target_link_libraries(walk PRIVATE terrella)
