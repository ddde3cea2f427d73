# The examples and the list of solvers are compiled in, so an installed copy needs no other file.
file(GLOB_RECURSE example_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/examples
     ${PROJECT_SOURCE_DIR}/examples/*)
list(FILTER example_files EXCLUDE REGEX "\\.out/|__pycache__")
foreach(file IN LISTS example_files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/${file})
  file(READ ${PROJECT_SOURCE_DIR}/examples/${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND EXAMPLE_FILES "      {\"${file}\", \"${bytes}\"sv},\n")
endforeach()
foreach(solver IN LISTS PENTAD_SOLVERS)
  string(APPEND SOLVER_INCLUDES "#include \"pentad/${solver}/case/solver.hpp\"\n")
  string(APPEND SOLVER_LIST "${solver}::solver(), ")
  list(APPEND solver_libraries pentad_${solver}_case)
endforeach()
configure_file(catalogue.cpp.in catalogue.cpp @ONLY)

add_executable(pentad main.cpp bench_command.cpp example_command.cpp info_command.cpp
               processor_check.cpp run_command.cpp ${CMAKE_CURRENT_BINARY_DIR}/catalogue.cpp)
target_include_directories(pentad PRIVATE .)
target_link_libraries(pentad PRIVATE ${solver_libraries} CLI11::CLI11)
target_compile_definitions(pentad PRIVATE
  PENTAD_VERSION="${PROJECT_VERSION}" PENTAD_ARCH="${PENTAD_ARCH}"
  PENTAD_CUDA_ARCHITECTURES="$<JOIN:${CMAKE_CUDA_ARCHITECTURES}, >")
install(TARGETS pentad)
