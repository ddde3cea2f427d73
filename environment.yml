# Everything that `make`, `make demo` and `make test` need, for users without root.
name: pentad
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - make
  - ccache
  - libhwy
  - fmt
  - nlohmann_json
  - tomlplusplus
  - cli11
  - zlib
  - libdeflate
  - hdf5
  - libnetcdf
  - libgdal-core
  - openmpi
  - gtest
  - gmock
  - rapidcheck
  - python >=3.11,<3.15
variables:
  PENTAD_OWN_PACKAGES: "1"
