#include "pentad/io/image.hpp"

#include <fmt/format.h>

#include "pentad/core/error.hpp"
#include "pentad/io/gdal.hpp"

namespace pentad {

void write_png(const std::filesystem::path& file, Image image) {
  io_thread::call([&] {
    start_gdal();
    const auto memory = own_dataset(GDALCreate(GDALGetDriverByName("MEM"), "", image.width,
                                               image.height, 3, GDT_Byte, nullptr));
    const bool written =
        memory &&
        GDALDatasetRasterIO(memory.get(), GF_Write, 0, 0, image.width, image.height,
                            image.pixels.data(), image.width, image.height, GDT_Byte, 3, nullptr, 3,
                            3 * image.width, 1) == CE_None &&
        own_dataset(GDALCreateCopy(GDALGetDriverByName("PNG"),
                                   std::filesystem::absolute(file).c_str(), memory.get(), 0,
                                   nullptr, nullptr, nullptr));
    if (!written)
      throw RunError(fmt::format("cannot write {}: {}", file.string(), CPLGetLastErrorMsg()));
  });
}

}  // namespace pentad
