find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# A test's *.dual.cpp is compiled twice, like the product's.
set(sources
  core/halo_test.cpp core/launch_test.dual.cpp core/math_test.cpp core/series_test.cpp
  flood/analytic_test.cpp flood/boundary_test.cpp flood/invariants_test.cpp flood/oracle_test.cpp
  flood/reference_test.cpp flood/repeatability_test.cpp flood/statistics_test.cpp
  io/checkpoint_test.cpp io/resample_test.cpp io/series_file_test.cpp io/settings_test.cpp
  support/main.cpp)
add_executable(pentad_tests)
pentad_sources(pentad_tests ${sources})
target_include_directories(pentad_tests PRIVATE .)
target_link_libraries(pentad_tests PRIVATE pentad_flood_case GTest::gmock rapidcheck)

add_test(NAME library COMMAND pentad_tests --gtest_brief=1)
if(MPI_C_FOUND)
  foreach(ranks 2 3 4)
    add_test(NAME library_on_${ranks}_ranks
             COMMAND ${MPIEXEC_EXECUTABLE} --oversubscribe -np ${ranks} $<TARGET_FILE:pentad_tests>
                     --gtest_brief=1 --gtest_filter=*Ranks*)
    set_tests_properties(library_on_${ranks}_ranks PROPERTIES TIMEOUT 600 ENVIRONMENT
      "OMP_NUM_THREADS=1;OMPI_ALLOW_RUN_AS_ROOT=1;OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1")
  endforeach()
endif()
