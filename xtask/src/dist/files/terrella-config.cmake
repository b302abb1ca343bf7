# find_package(terrella) gives the target terrella::terrella, with the header and the platform's flags,
# and on desktops also terrella::shared. For a console, set TERRELLA_PLATFORM to its folder in lib/.
get_filename_component(terrella_ROOT_DIR "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

set(terrella_PLATFORM "${TERRELLA_PLATFORM}")
# MinGW's toolchain files often name no processor.
if(NOT terrella_PLATFORM AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|ARM64")
  string(TOLOWER "${CMAKE_SYSTEM_NAME}" terrella_PLATFORM)
endif()

if(NOT EXISTS "${CMAKE_CURRENT_LIST_DIR}/${terrella_PLATFORM}.cmake")
  file(GLOB terrella_PLATFORMS RELATIVE "${terrella_ROOT_DIR}/lib" "${terrella_ROOT_DIR}/lib/*")
  list(REMOVE_ITEM terrella_PLATFORMS cmake)
  string(REPLACE ";" ", " terrella_PLATFORMS "${terrella_PLATFORMS}")
  set(terrella_NOT_FOUND_MESSAGE
    "Set TERRELLA_PLATFORM to one of ${terrella_PLATFORMS}. For any other, build the library from source.")
  set(terrella_FOUND FALSE)
  return()
endif()
if(TARGET terrella::terrella)
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/${terrella_PLATFORM}.cmake")
set(terrella_LIBRARY_DIR "${terrella_ROOT_DIR}/lib/${terrella_PLATFORM}")

if(terrella_PLATFORM MATCHES "^(linux|windows)$")
  add_library(terrella::shared SHARED IMPORTED)
  set_target_properties(terrella::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${terrella_ROOT_DIR}/include")
  if(terrella_PLATFORM STREQUAL "linux")
    set_target_properties(terrella::shared PROPERTIES
      IMPORTED_LOCATION "${terrella_LIBRARY_DIR}/libterrella.so"
      IMPORTED_SONAME libterrella.so)
  else()
    set_target_properties(terrella::shared PROPERTIES
      IMPORTED_LOCATION "${terrella_LIBRARY_DIR}/terrella.dll"
      IMPORTED_IMPLIB "${terrella_LIBRARY_DIR}/libterrella.dll.a")
  endif()
endif()

set(terrella_LINK_OPTIONS ${terrella_C_FLAGS} ${terrella_LINK_FLAGS})
add_library(terrella::terrella STATIC IMPORTED)
set_target_properties(terrella::terrella PROPERTIES
  IMPORTED_LOCATION "${terrella_LIBRARY_DIR}/libterrella.a"
  INTERFACE_INCLUDE_DIRECTORIES "${terrella_ROOT_DIR}/include"
  INTERFACE_COMPILE_OPTIONS "${terrella_C_FLAGS}"
  INTERFACE_LINK_OPTIONS "${terrella_LINK_OPTIONS}")
