# Adds sources to a target. A *.dual.cpp source is compiled as C++ and as CUDA, and a *.cu source
# only in builds with CUDA.
function(pentad_sources target)
  foreach(source IN LISTS ARGN)
    if(NOT source MATCHES "\\.cu$" OR PENTAD_WITH_CUDA)
      target_sources(${target} PRIVATE ${source})
    endif()
    if(source MATCHES "\\.dual\\.cpp$" AND PENTAD_WITH_CUDA)
      set(twin ${CMAKE_CURRENT_BINARY_DIR}/${source}.cu)
      file(CONFIGURE OUTPUT ${twin} CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${source}\"\n")
      target_sources(${target} PRIVATE ${twin})
    endif()
  endforeach()
endfunction()

# pentad_library(NAME SOURCES ... [USES ...] [PUBLIC ...] [PRIVATE ...]) makes pentad_NAME.
# USES names the layers below it. It sees their headers and its own and no others, so an include
# against the direction of the layers does not compile.
function(pentad_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PUBLIC;PRIVATE")
  add_library(pentad_${name} STATIC)
  pentad_sources(pentad_${name} ${arg_SOURCES})

  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(view ${PROJECT_BINARY_DIR}/include/${folder})
  file(MAKE_DIRECTORY ${view}/pentad)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/pentad/${folder} SYMBOLIC)
  target_include_directories(pentad_${name} PUBLIC $<BUILD_INTERFACE:${view}>)

  list(TRANSFORM arg_USES PREPEND pentad_)
  target_link_libraries(pentad_${name} PUBLIC ${arg_USES} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
