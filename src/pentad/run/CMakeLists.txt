pentad_library(run
  SOURCES context.cpp hardware.cpp output_folder.cpp progress_display.cpp request.cpp run.cpp
          schedule.cpp signals.cpp units.cpp
  USES io)
