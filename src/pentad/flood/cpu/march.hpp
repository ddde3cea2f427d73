// Marches north over a rectangle of blocks. Each row goes through a few short loops that hand
// their results on in buffers small enough for the first-level cache.
#pragma once

#include <array>
#include <cstring>

#include "pentad/core/lanes.hpp"
#include "pentad/flood/physics/update.hpp"
#include "pentad/flood/sweep.hpp"

namespace pentad::flood {

/// A rectangle of whole blocks; (x, y) is its south-west cell.
struct Patch {
  int x;
  int y;
  int columns;
  int rows;
  bool near_edge;
};

inline constexpr int widest_patch = 8;

template <class T> class March {
public:
  March(const Fields<T>& fields, const Tiles& tiles) : fields_(fields), tiles_(tiles) {}

  /// Steps the patch, records its tiles, and returns its fastest signal.
  template <bool NearEdge> T run(const Patch& patch) {
    fastest_ = 0;
    x0_ = patch.x;
    width_ = patch.columns * block_width;
    const int y_end = patch.y + patch.rows * block_width;
    gather<NearEdge>(patch.y - 2);
    gather<NearEdge>(patch.y - 1);
    for (int y = patch.y - 1; y <= y_end; ++y) {
      gather<NearEdge>(y + 1);
      predict_row<NearEdge>(y);
      if (y >= patch.y) cross_south<NearEdge>(y);
      if (y > patch.y) update_row<NearEdge>(y - 1);
      if (y >= patch.y && y < y_end) cross_east<NearEdge>(y);
    }
    return fastest_;
  }

private:
  using V = Lanes<T>;
  static_assert(block_width % V::size == 0);
  static constexpr int longest = widest_patch * block_width;

  /// One row of each member of S, for positions from -Before to just short of the end + After.
  template <template <class> class S, int Before, int After> struct Row {
    alignas(64) T values[sizeof(S<T>) / sizeof(T)][Before + longest + After];

    [[nodiscard]] PENTAD_INLINE S<V> operator[](int i) const {
      S<V> group;
      for_each_member(group, [&](int m, V& member) { member = load<V>(values[m] + Before + i); });
      return group;
    }
    PENTAD_INLINE void set(int i, const S<V>& group) {
      for_each_member(group,
                      [&](int m, const V& member) { store(values[m] + Before + i, member); });
    }
  };
  /// Position i is the cell x0 + i.
  using CellRow = Row<Cell, V::size, 2 * V::size>;
  /// Position i is the cell x0 + i - 1, or the face to its east or south.
  template <template <class> class S> using WorkRow = Row<S, 0, 2 * V::size>;

  CellRow& cells(int y) { return cells_[unsigned(y + 3 * block_width) % 3]; }

  /// Copies a row, with a vector more at each end, out of its blocks.
  template <bool NearEdge> void gather(int y) {
    const Fields<T>& fields = fields_;
    const T* const from = fields.state(fields.clock->older());
    const Offset* const blocks = fields.index.directory + fields.index.entry(x0_, y);
    const Offset in_block = unsigned(y) % block_width * block_width;
    CellRow& row = cells(y);
    const bool has_inflow = NearEdge && fields.inflow != nullptr;
    for (int i = -V::size; i < width_ + V::size; i += V::size) {
      const Offset at = blocks[i >> 4] + in_block + (i & (block_width - 1));
      row.set(i, fields.template cell<V>(from, at));
      if (fields.roughness_map != nullptr) {
        store(roughness_[unsigned(y) % 4] + V::size + i, load<V>(fields.roughness_map + at));
      }
      if (has_inflow) store(inflow_[unsigned(y) % 2] + V::size + i, load<V>(fields.inflow + at));
    }
  }

  [[nodiscard]] PENTAD_INLINE V roughness(int y, int i) const {
    return fields_.roughness_map != nullptr ? load<V>(roughness_[unsigned(y) % 4] + V::size + i)
                                            : V(fields_.constants.roughness);
  }

  template <bool NearEdge> [[gnu::noinline]] void predict_row(int y) {
    const Constants<T> constants = fields_.constants;
    const Step<T> step = fields_.step();
    const CellRow& below = cells(y - 1);
    const CellRow& row = cells(y);
    const CellRow& above = cells(y + 1);
    const int end = width_ + 2;
    for (int i = 0; i < end; i += V::size) {
      const Cell<V> cell = row[i - 1];
      const V inflow = NearEdge ? load<V>(inflow_[unsigned(y) % 2] + V::size + i - 1) : V(0);
      const Prediction<V> half = predict(
          constants, step, cell, slopes<NearEdge>(constants, row[i - 2], cell, row[i]),
          slopes<NearEdge>(constants, turned(below[i - 1]), turned(cell), turned(above[i - 1])),
          roughness(y, i - 1), inflow);
      west_.set(i, half.west);
      east_.set(i, half.east);
      south_.set(i, half.south);
      north_[y & 1].set(i, half.north);
      interior_[y & 1].set(i, half.interior);
    }
  }

  template <bool NearEdge> [[gnu::noinline]] void cross_south(int y) {
    const Constants<T> constants = fields_.constants;
    const CellRow& below = cells(y - 1);
    const CellRow& row = cells(y);
    const int end = width_;
    for (int i = 0; i < end; i += V::size) {
      through_south_[y & 1].set(i, flux<NearEdge>(constants, below[i], north_[(y - 1) & 1][i + 1],
                                                  row[i], south_[i + 1]));
    }
  }

  template <bool NearEdge> [[gnu::noinline]] void cross_east(int y) {
    const Constants<T> constants = fields_.constants;
    const CellRow& row = cells(y);
    const int end = width_ + 1;
    for (int i = 0; i < end; i += V::size) {
      through_east_.set(i, flux<NearEdge>(constants, row[i - 1], east_[i], row[i], west_[i + 1]));
    }
  }

  template <bool NearEdge> [[gnu::noinline]] void update_row(int y) {
    const Fields<T> fields = fields_;
    const Step<T> step = fields.step();
    T* const to = fields.state(fields.clock->newer());
    const Offset* const blocks = fields.index.directory + fields.index.entry(x0_, y);
    const Offset in_block = unsigned(y) % block_width * block_width;
    const CellRow& row = cells(y);
    const int end = width_;
    for (int i = 0; i < end; i += V::size) {
      const Update<V> result =
          update<NearEdge>(fields.constants, step, interior_[y & 1][i + 1],
                           gain(through_east_[i], through_east_[i + 1]),
                           gain(through_south_[y & 1][i], through_south_[(y + 1) & 1][i]),
                           row[i].bed, roughness(y, i));
      const Offset at = blocks[i >> 4] + in_block + (i & (block_width - 1));
      store(to + at, result.depth);
      store(to + fields.plane_size + at, result.u);
      store(to + 2 * fields.plane_size + at, result.v);
      signals_[i >> 4] = max(signals_[i >> 4], result.signal);
    }
    for (int i = 0; i < fields.window_count; ++i) sample_row(fields.windows[i], y);
    if (in_block == block_cells - block_width) record_tiles(y);
  }

  void sample_row(const Window<T> window, int y) {
    const Fields<T> fields = fields_;
    const Moment<T> moment = fields.moment(window);
    const T* const state = fields.state(fields.clock->newer());
    const Offset* const blocks = fields.index.directory + fields.index.entry(x0_, y);
    const Offset in_block = unsigned(y) % block_width * block_width;
    const CellRow& row = cells(y);
    const int end = width_;
    for (int i = 0; i < end; i += V::size) {
      const Offset at = blocks[i >> 4] + in_block + (i & (block_width - 1));
      const Cell<V> cell = fields.template cell<V>(state, at);
      sample(window, moment, at, fields.plane_size, row[i].depth, cell);
    }
  }

  void record_tiles(int y) {
    const int first =
        tiles_.index((x0_ - tiles_.shape.x0) / block_width, (y - tiles_.shape.y0) / block_width);
    for (int i = 0; i < width_ / block_width; ++i) {
      const T signal = largest(signals_[i]);
      tiles_.record(first + i, fields_.clock->older(), signal > 0);
      fastest_ = max(fastest_, signal);
      signals_[i] = V(0);
    }
  }

  const Fields<T>& fields_;
  const Tiles& tiles_;
  int x0_ = 0;
  int width_ = 0;
  T fastest_ = 0;
  std::array<V, widest_patch> signals_{};
  CellRow cells_[3]{};
  WorkRow<Side> west_{}, east_{}, south_{}, north_[2]{};
  WorkRow<Interior> interior_[2]{};
  WorkRow<Flux> through_east_{}, through_south_[2]{};
  alignas(64) T roughness_[4][longest + 3 * V::size]{};
  alignas(64) T inflow_[2][longest + 3 * V::size]{};
};

}  // namespace pentad::flood
