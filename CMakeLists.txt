cmake_minimum_required(VERSION 3.25)
project(pentad VERSION 0.1.0 LANGUAGES C CXX)

set(PENTAD_SOLVERS flood)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Toolchain)
include(Dependencies)
include(Libraries)

add_subdirectory(src/pentad/core)
add_subdirectory(src/pentad/io)
add_subdirectory(src/pentad/run)
foreach(solver IN LISTS PENTAD_SOLVERS)
  add_subdirectory(src/pentad/${solver})
endforeach()
add_subdirectory(src/cli)

if(PENTAD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
