# The front door; CMake does the building. Pass it options with CMAKE_FLAGS=-D...
BUILD ?= build
JOBS ?= $(shell nproc)
CMAKE_FLAGS += $(if $(PENTAD_ARCH),-DPENTAD_ARCH=$(PENTAD_ARCH))
VENV := $(BUILD)/venv

.PHONY: all demo test lint format clean

all:
	@scripts/install-packages build
	cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS) --log-level=WARNING
	cmake --build $(BUILD) -j $(JOBS) --target pentad

demo: all
	$(BUILD)/pentad run examples/flood-river/case.toml --out $(BUILD)/demo --overwrite
	@echo "The maps are in $(BUILD)/demo/flood.nc"
	@echo "The picture is $(BUILD)/demo/max_depth.png"

test: $(VENV)/installed
	cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS) -DPENTAD_TESTS=ON --log-level=WARNING
	cmake --build $(BUILD) -j $(JOBS)
	ctest --test-dir $(BUILD) --output-on-failure --no-tests=error
	PENTAD=$(abspath $(BUILD))/pentad $(VENV)/bin/pytest

$(VENV)/installed: tests/requirements.txt scripts/packages.txt
	@scripts/install-packages build test
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --prefer-binary --disable-pip-version-check -r tests/requirements.txt
	@touch $@

SOURCES = $(shell find src tests -name '*.[ch]pp' -o -name '*.cu')

# clang-tidy reads the build without CUDA, which has every source but the *.cu.
lint: $(VENV)/installed
	@scripts/install-packages lint
	@clang-format-19 --dry-run --Werror $(SOURCES)
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	cmake -S . -B $(BUILD)/lint -G Ninja -DPENTAD_CUDA=OFF -DPENTAD_TESTS=ON --log-level=WARNING
	run-clang-tidy-19 -quiet -j $(JOBS) -p $(BUILD)/lint '$(CURDIR)/(src|tests)/'

format: $(VENV)/installed
	@scripts/install-packages lint
	@clang-format-19 -i $(SOURCES)
	$(VENV)/bin/ruff format

clean:
	rm -rf $(BUILD)
