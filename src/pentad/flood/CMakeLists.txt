pentad_library(flood
  SOURCES domain.cpp field_access.cpp forcing.dual.cpp inspection.dual.cpp model.cpp plan.cpp
          simulation.cpp sites.cpp storage.cpp tiles.cpp cpu/sweep.cpp gpu/sweep.cu
  USES core)

pentad_library(flood_case
  SOURCES case/benchmarks.cpp case/bg_param.cpp case/flood_case.cpp case/gauge_files.cpp
          case/hot_start.cpp case/inputs.cpp case/keys.cpp case/map_checks.cpp case/map_file.cpp case/picture.cpp
          case/solver.cpp case/terrain.cpp case/variables.cpp
  USES flood run)

if(PENTAD_SANITIZE)
  # Checks on the sweep's temporaries keep them out of registers, which makes it too slow to test.
  # Its reads and writes of fields and row buffers are still checked.
  set_source_files_properties(cpu/sweep.cpp PROPERTIES COMPILE_OPTIONS
    "-O2;-fno-sanitize-address-use-after-scope;-fno-sanitize=null,alignment,object-size,pointer-overflow,vptr")
endif()
