// Marches north over a rectangle of blocks. Each row goes through a few short loops, which hand
// their results on in buffers. One long loop would run out of registers, and would leave the
// processor waiting on its chain of roots and divisions.
#pragma once

#include <algorithm>
#include <array>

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

/// In blocks. Wider patches repeat less work at their ends, but their rows outgrow the L1 cache.
template <class T> constexpr int widest_patch = sizeof(T) == 4 ? 6 : 4;

template <class T> class March {
public:
  March(const Fields<T>& fields, const Tiles& tiles)
      : fields_(fields),
        tiles_(tiles),
        step_(fields.step()),
        from_(fields.state(fields.clock->older())),
        to_(fields.state(fields.clock->newer())) {}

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
      look_ahead(y, std::min(y + 3, y_end + 1));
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
  static constexpr int longest = widest_patch<T> * block_width;

  /// One row of each member of a group of N values, for positions from -Before on.
  template <int N, int Before = 0> struct Row {
    alignas(64) T values[N][Before + longest + 2 * V::size];

    template <template <class> class S> [[nodiscard]] PENTAD_INLINE S<V> get(int i) const {
      S<V> group;
      for_each_member(group, [&](int m, V& member) { member = load<V>(values[m] + Before + i); });
      return group;
    }
    template <class S> PENTAD_INLINE void set(int i, const S& group) {
      static_assert(sizeof(S) == N * sizeof(V));
      for_each_member(group,
                      [&](int m, const V& member) { store(values[m] + Before + i, member); });
    }
  };
  using CellRow = Row<4, V::size>;

  template <class R> PENTAD_INLINE static Cell<V> cell(const R& row, int i) {
    return row.template get<Cell>(i);
  }
  template <class R> PENTAD_INLINE static Side<V> side(const R& row, int i) {
    return row.template get<Side>(i);
  }
  template <class R> PENTAD_INLINE static Flux<V> face(const R& row, int i) {
    return row.template get<Flux>(i);
  }

  /// Where a row of the patch lies in the planes.
  struct Places {
    const Offset* blocks;
    Offset in_block;

    PENTAD_INLINE Offset operator[](int i) const { return blocks[i >> 4] + in_block + (i & 15); }
    static_assert(block_width == 16);
  };

  [[nodiscard]] Places places(int y) const {
    return {fields_.index.directory + fields_.index.entry(x0_, y),
            unsigned(y) % block_width * block_width};
  }
  CellRow& cells(int y) { return cells_[(y + 3 * block_width) % 3]; }

  /// Copies a row, with a vector more at each end, out of its blocks.
  template <bool NearEdge> [[gnu::noinline]] void gather(int y) {
    const Fields<T> fields = fields_;
    const T* const from = from_;
    const Places at = places(y);
    CellRow& row = cells(y);
    const int end = width_ + V::size;
    for (int i = -V::size; i < end; i += V::size) row.set(i, fields.template cell<V>(from, at[i]));
    for (int i = -V::size; fields.roughness_map != nullptr && i < end; i += V::size) {
      store(roughness_[y & 3] + V::size + i, load<V>(fields.roughness_map + at[i]));
    }
    for (int i = -V::size; NearEdge && fields.inflow != nullptr && i < end; i += V::size) {
      store(inflow_[y & 1] + V::size + i, load<V>(fields.inflow + at[i]));
    }
  }

  [[nodiscard]] PENTAD_INLINE V roughness(int y, int i) const {
    return fields_.roughness_map != nullptr ? load<V>(roughness_[y & 3] + V::size + i)
                                            : V(fields_.constants.roughness);
  }

  /// This loop touches little memory, so it also prefetches; the hardware cannot follow blocks.
  [[gnu::noinline]] void look_ahead(int y, int y_to_prefetch) {
    const Fields<T> fields = fields_;
    const Step<T> step = step_;
    const CellRow& row = cells(y);
    const Places soon_read = places(y_to_prefetch);
    const Places soon_written = places(y);
    const auto prefetch = [size = fields.plane_size](const T* state) {
      for (int plane = 0; plane < 3; ++plane) __builtin_prefetch(state + plane * size);
    };
    prefetch(from_ + soon_read[-1]);
    __builtin_prefetch(fields.bed + soon_read[-1]);
    for (int i = 0, end = width_ + 2; i < end; i += V::size) {
      if (i * sizeof(T) % 64 == 0) {
        prefetch(from_ + soon_read[i]);
        prefetch(to_ + soon_written[i]);
        __builtin_prefetch(fields.bed + soon_read[i]);
        if (Fields<T>::has_remainder) __builtin_prefetch(fields.remainder + soon_written[i]);
        if (fields.roughness_map != nullptr)
          __builtin_prefetch(fields.roughness_map + soon_read[i]);
      }
      scratch_.set(i, outlook(fields.constants, step, cell(row, i - 1), roughness(y, i - 1)));
    }
  }

  template <bool NearEdge> [[gnu::noinline]] void predict_row(int y) {
    const Constants<T> constants = fields_.constants;
    const Step<T> step = step_;
    const CellRow& below = cells(y - 1);
    const CellRow& row = cells(y);
    const CellRow& above = cells(y + 1);
    for (int i = 0, end = width_ + 2; i < end; i += V::size) {
      const Cell<V> here = cell(row, i - 1);
      const V inflow = NearEdge ? load<V>(inflow_[y & 1] + V::size + i - 1) : V(0);
      const Prediction<V> half = predict(
          constants, step, here, slopes<NearEdge>(constants, cell(row, i - 2), here, cell(row, i)),
          slopes<NearEdge>(constants, turned(cell(below, i - 1)), turned(here),
                           turned(cell(above, i - 1))),
          scratch_.template get<Outlook>(i), inflow);
      west_.set(i, half.west);
      east_.set(i, half.east);
      interior_[y & 1].set(i, half.interior);
      south_.set(i, half.south);
      north_[y & 1].set(i, half.north);
    }
  }

  template <bool NearEdge> [[gnu::noinline]] void cross_south(int y) {
    const Constants<T> constants = fields_.constants;
    const CellRow& below = cells(y - 1);
    const CellRow& row = cells(y);
    for (int i = 0, end = width_; i < end; i += V::size) {
      through_south_[y & 1].set(
          i, flux<NearEdge>(constants, cell(below, i), side(north_[(y - 1) & 1], i + 1),
                            cell(row, i), side(south_, i + 1)));
    }
  }

  template <bool NearEdge> [[gnu::noinline]] void cross_east(int y) {
    const Constants<T> constants = fields_.constants;
    const CellRow& row = cells(y);
    for (int i = 0, end = width_ + 1; i < end; i += V::size) {
      through_east_.set(i, flux<NearEdge>(constants, cell(row, i - 1), side(east_, i), cell(row, i),
                                          side(west_, i + 1)));
    }
  }

  template <bool NearEdge> [[gnu::noinline]] void update_row(int y) {
    const Fields<T> fields = fields_;
    const Step<T> step = step_;
    T* const to = to_;
    const Places at = places(y);
    const CellRow& row = cells(y);
    const int end = width_;
    const auto interior = [&](int i) { return interior_[y & 1].template get<Interior>(i + 1); };
    for (int i = 0; i < end; i += V::size) {
      const Gain<V> along_x = gain(face(through_east_, i), face(through_east_, i + 1));
      const Gain<V> along_y =
          gain(face(through_south_[y & 1], i), face(through_south_[(y + 1) & 1], i));
      V remainder = Fields<T>::has_remainder ? load<V>(fields.remainder + at[i]) : V(0);
      scratch_.set(i, free_flow<NearEdge>(fields.constants, step, cell(row, i), interior(i),
                                          along_x, along_y, roughness(y, i), remainder));
      if (Fields<T>::has_remainder) store(fields.remainder + at[i], remainder);
    }
    for (int i = 0; i < end; i += V::size) {
      const Update<V> result =
          update<NearEdge>(fields.constants, scratch_.template get<FreeFlow>(i),
                           interior(i).old_speed, cell(row, i).bed);
      const Offset place = at[i];
      store(to + place, result.depth);
      store(to + fields.plane_size + place, result.u);
      store(to + 2 * fields.plane_size + place, result.v);
      signals_[i / block_width] = max(signals_[i / block_width], result.signal);
    }
    for (int i = 0; i < fields.window_count; ++i) sample_row(fields.windows[i], y);
    if (at.in_block == block_cells - block_width) record_tiles(y);
  }

  void sample_row(const Window<T> window, int y) {
    const Fields<T> fields = fields_;
    const Moment<T> moment = fields.moment(window);
    const Places at = places(y);
    const Places next = places(y + 1);
    const int peaks = peak_planes(window.kept);
    const int sums = sum_planes(window.kept);
    const CellRow& row = cells(y);
    for (int i = 0, end = width_; i < end; i += V::size) {
      for (int plane = 0; i * sizeof(T) % 64 == 0 && plane < peaks; ++plane)
        __builtin_prefetch(window.peaks + plane * fields.plane_size + next[i]);
      for (int plane = 0; plane < sums; ++plane) {
        for (int lane = 0; lane < V::size; lane += 8)
          __builtin_prefetch(window.sums + plane * fields.plane_size + next[i] + lane);
      }
      sample(window, moment, at[i], fields.plane_size, cell(row, i).depth,
             fields.template cell<V>(to_, at[i]));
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

  // Position i is the cell x0 + i.
  CellRow cells_[3]{};
  Row<4> through_south_[2]{};
  alignas(64) T roughness_[4][longest + 3 * V::size]{};
  alignas(64) T inflow_[2][longest + 3 * V::size]{};
  // Position i is the cell x0 + i - 1, since the predictor reaches one cell further.
  Row<5> west_{}, east_{}, south_{}, north_[2]{};
  Row<4> interior_[2]{}, through_east_{};
  /// From one loop to the next.
  Row<4> scratch_{};
  std::array<V, widest_patch<T>> signals_{};

  const Fields<T>& fields_;
  const Tiles& tiles_;
  const Step<T> step_;
  const T* const from_;
  T* const to_;
  int x0_ = 0;
  int width_ = 0;
  T fastest_ = 0;
};

}  // namespace pentad::flood
