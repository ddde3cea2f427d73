#include "pentad/flood/case/gauge_files.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "pentad/io/file.hpp"
#include "pentad/io/io_thread.hpp"
#include "pentad/io/text.hpp"

namespace pentad::flood {

void GaugeFiles::create(const Model& model) const {
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const Gauge& gauge = model.gauges[i];
    const auto [x, y] = model.grid.cell_at(gauge.x, gauge.y).value_or(std::array{0, 0});
    const std::int64_t block = y / block_width * (model.grid.nx / block_width) + x / block_width;
    File(files_[i], File::Mode::create)
        .append(fmt::format(
            "# x={:f}\ty={:f}\ti={}\tj={}\tblock={}\t{}\n# time[s]\tzs[m]\th[m]\tu[m/s]\tv[m/s]\n",
            gauge.x, gauge.y, x % block_width, y % block_width, block,
            files_[i].filename().string()));
  }
}

void GaugeFiles::append(std::vector<std::vector<Reading>> readings) const {
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const std::size_t bytes = readings[i].size() * sizeof(Reading);
    io_thread::post(bytes, [file = files_[i], rows = std::move(readings[i])] {
      std::string text;
      for (const Reading& row : rows) {
        fmt::format_to(std::back_inserter(text),
                       FMT_COMPILE("{:.6f}\t{:.6f}\t{:.6f}\t{:.6f}\t{:.6f}\n"), row.time, row.level,
                       row.depth, row.u, row.v);
      }
      File(file, File::Mode::append).append(text);
    });
  }
}

std::vector<double> GaugeFiles::lengths() const {
  io_thread::flush();
  std::vector<double> lengths;
  lengths.reserve(files_.size());
  for (const auto& file : files_) lengths.push_back(double(File(file, File::Mode::read).size()));
  return lengths;
}

void GaugeFiles::cut_back(const std::vector<double>& lengths) const {
  for (std::size_t i = 0; i < files_.size(); ++i) {
    require_file(files_[i]);
    if (double(std::filesystem::file_size(files_[i])) < lengths[i]) {
      throw InputError(fmt::format(
          "cannot resume: {} is shorter than when the checkpoint was written", files_[i].string()));
    }
  }
  for (std::size_t i = 0; i < files_.size(); ++i)
    std::filesystem::resize_file(files_[i], std::uintmax_t(lengths[i]));
}

}  // namespace pentad::flood
