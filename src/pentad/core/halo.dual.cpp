#include "pentad/core/halo.hpp"

#include "pentad/core/launch.hpp"

namespace pentad {
namespace {

/// Calls move(word in the message, word in the field) for each word of one site.
template <class Move>
PENTAD_INLINE void for_each_word(const HaloExchange::Transfer& transfer, std::int64_t site,
                                 Move move) {
  const std::int64_t address = transfer.addresses[site];
  if (address < 0) return;
  std::uint32_t* packed = transfer.packed + site * transfer.components * transfer.words_per_value;
  for (int component = 0; component < transfer.components; ++component) {
    const auto first = (address + component * transfer.component_stride) * transfer.words_per_value;
    for (int word = 0; word < transfer.words_per_value; ++word) move(packed++, first + word);
  }
}

}  // namespace

template <Device D>
void HaloKernels<D>::pack(const HaloExchange::Transfer& transfer, const std::uint32_t* field) {
  for_each(transfer.sites, PENTAD_LAMBDA(std::int64_t site) {
    for_each_word(transfer, site,
                  [&](std::uint32_t* packed, std::int64_t word) { *packed = field[word]; });
  });
}

template <Device D>
void HaloKernels<D>::unpack(const HaloExchange::Transfer& transfer, std::uint32_t* field) {
  for_each(transfer.sites, PENTAD_LAMBDA(std::int64_t site) {
    for_each_word(transfer, site,
                  [&](const std::uint32_t* packed, std::int64_t word) { field[word] = *packed; });
  });
}

template struct HaloKernels<this_device>;

}  // namespace pentad
