#include <cpl_conv.h>
#include <fmt/format.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "pentad/io/ascii_grid.hpp"
#include "pentad/io/gdal.hpp"
#include "pentad/io/raster.hpp"
#include "pentad/io/text.hpp"

namespace pentad {
namespace {

Axis axis_of(int count, double edge, double step) {
  return {count, std::min(edge + step / 2, edge + (count - 0.5) * step), std::abs(step)};
}

std::string other_unit_of(OGRSpatialReferenceH crs) {
  if (crs == nullptr) return "";
  if (OSRIsGeographic(crs) != 0) return "degrees";
  char* name = nullptr;
  return OSRGetLinearUnits(crs, &name) == 1 ? "" : name;
}

void read_window(GDALRasterBandH band, const Box& box, std::span<double> values,
                 const std::string& name) {
  const int x = int(box.begin[0]);
  const int y = int(box.begin[1]);
  const int width = int(box.extent(0));
  const int height = int(box.extent(1));
  std::vector<std::uint8_t> valid(values.size());
  if (GDALRasterIO(band, GF_Read, x, y, width, height, values.data(), width, height, GDT_Float64, 0,
                   0) != CE_None ||
      GDALRasterIO(GDALGetMaskBand(band), GF_Read, x, y, width, height, valid.data(), width, height,
                   GDT_Byte, 0, 0) != CE_None) {
    throw InputError(fmt::format("cannot read {}: {}", name, CPLGetLastErrorMsg()));
  }
  const double scale = GDALGetRasterScale(band, nullptr);
  const double offset = GDALGetRasterOffset(band, nullptr);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] =
        valid[i] != 0 ? values[i] * scale + offset : std::numeric_limits<double>::quiet_NaN();
  }
}

Raster open(const std::filesystem::path& file) {
  start_gdal();
  const std::string name = file.string();
  // Text grids would otherwise be rounded to float, or to integers.
  CPLSetThreadLocalConfigOption("AAIGRID_DATATYPE", "Float64");
  const std::shared_ptr<void> dataset =
      own_dataset(GDALOpenEx(std::filesystem::absolute(file).c_str(),
                             GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, nullptr, nullptr, nullptr));
  if (!dataset)
    throw InputError(fmt::format("cannot read {} as a map: {}", name, CPLGetLastErrorMsg()));
  std::array<double, 6> transform{};
  if (GDALGetRasterCount(dataset.get()) < 1 ||
      GDALGetGeoTransform(dataset.get(), transform.data()) != CE_None ||
      !(std::abs(transform[1] * transform[5]) > 0)) {
    throw InputError(fmt::format("{} has no map with coordinates", name));
  }
  if (transform[2] != 0 || transform[4] != 0 || transform[1] < 0) {
    throw InputError(
        fmt::format("{} is rotated or mirrored, which is not built yet in Pentad", name));
  }
  const int rows = GDALGetRasterYSize(dataset.get());
  const int columns = GDALGetRasterXSize(dataset.get());
  if (GDALGetDatasetDriver(dataset.get()) == GDALGetDriverByName("AAIGrid"))
    check_ascii_grid(file, std::int64_t(rows) * columns);
  const bool north_first = transform[5] < 0;

  const auto values = [=](const Box& box, std::span<double> window) {
    const Box in_file =
        north_first ? Box::plane(box.begin[0], box.end[0], rows - box.end[1], rows - box.begin[1])
                    : box;
    io_thread::call(
        [&] { read_window(GDALGetRasterBand(dataset.get(), 1), in_file, window, name); });
    const std::int64_t width = box.extent(0);
    for (std::int64_t j = 0; north_first && j < box.extent(1) / 2; ++j) {
      std::ranges::swap_ranges(window.subspan(j * width, width),
                               window.subspan((box.extent(1) - 1 - j) * width, width));
    }
  };
  return {axis_of(columns, transform[0], transform[1]),
          axis_of(rows, transform[3], transform[5]),
          GDALGetProjectionRef(dataset.get()),
          other_unit_of(GDALGetSpatialRef(dataset.get())),
          values,
          GDALGetRasterUnitType(GDALGetRasterBand(dataset.get(), 1))};
}

}  // namespace

bool is_same_crs(const std::string& a, const std::string& b) {
  bool same = a.empty() || b.empty() || a == b;
  if (same) return true;
  io_thread::call([&] {
    start_gdal();
    const auto horizontal = [](const std::string& text) {
      std::shared_ptr<void> crs(OSRNewSpatialReference(text.c_str()),
                                [](void* held) { OSRRelease(held); });
      if (crs) OSRStripVertical(crs.get());
      return crs;
    };
    const auto first = horizontal(a);
    const auto second = horizontal(b);
    same = !first || !second || OSRIsSame(first.get(), second.get()) != 0;
  });
  return same;
}

Raster open_gdal_raster(const std::filesystem::path& file) {
  require_file(file);
  Raster raster;
  io_thread::call([&] { raster = open(file); });
  return raster;
}

}  // namespace pentad
