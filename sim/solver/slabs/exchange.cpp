#include "sim/solver/slabs/exchange.hpp"

#include <map>

namespace swsim {
namespace {

/// Rows that one slab owns and another has in a halo, as each of them counts from its first own row.
struct SharedRows {
  int at_owner;
  int at_holder;
  int count;
};

std::vector<SharedRows> shared_rows(const Batch& batch, int owner, int holder, int halo_rows) {
  const auto& cuts = batch.slab.cuts;
  const int ny = batch.grid.ny;
  const int turns = batch.grid.periodic_y ? halo_rows / ny + 1 : 0;
  std::vector<SharedRows> shared;
  for (const int halo_south : {cuts[holder] - halo_rows, cuts[holder + 1]}) {
    for (int shift = -turns * ny; shift <= turns * ny; shift += ny) {
      const int south = std::max(halo_south, cuts[owner] + shift);
      const int north = std::min(halo_south + halo_rows, cuts[owner + 1] + shift);
      if (south < north) {
        shared.push_back({south - shift - cuts[owner], south - cuts[holder], north - south});
      }
    }
  }
  return shared;
}

Region region_in_halo(const Batch& batch, const Halo& halo, std::size_t slot, int from_own, int rows) {
  Region region =
      batch.region_of(halo.planes, slot, halo.first_plane, {batch.slab.own_south + from_own, rows});
  region.run_bytes = region.stride / halo.planes.count * halo.plane_count;
  return region.run_bytes == region.stride ? Region{region.offset, region.run_bytes * rows} : region;
}

/// Calls `visit` for each message that this slab sends, or else receives. Both ends list them in one order.
void for_each_message(const Batch& batch, const std::vector<Halo>& halos, bool sends,
                      const std::function<void(int other, const Buffer&, const Region&)>& visit) {
  const Team& team = batch.slab.team;
  for (const Halo& halo : halos) {
    for (int other = 0; other < team.count && halo.plane_count > 0; ++other) {
      for (const SharedRows& rows : sends ? shared_rows(batch, team.index, other, halo.rows)
                                          : shared_rows(batch, other, team.index, halo.rows)) {
        for (std::size_t slot = 0; slot < batch.size(); ++slot) {
          visit(other, halo.planes.buffer,
                region_in_halo(batch, halo, slot, sends ? rows.at_owner : rows.at_holder, rows.count));
        }
      }
    }
  }
}

/// Copies would cost a thin slab on a CPU as much traffic as a third of its split step.
void exchange_in_place(const Batch& batch, const std::vector<Halo>& halos) {
  Post& post = *batch.slab.team.post;
  std::map<Buffer, std::shared_ptr<std::byte>> mapped;
  std::array<std::vector<Parcel>, 2> parcels;
  for (const bool sends : {true, false}) {
    for_each_message(batch, halos, sends, [&](int other, const Buffer& buffer, const Region& region) {
      auto& first = mapped[buffer];
      if (!first) {
        post.stand_by([&] { first = batch.queue().map(buffer); });
      }
      parcels.at(sends ? 0 : 1)
          .push_back({other, first.get() + region.offset, region.run_bytes, region.runs, region.stride});
    });
  }
  post.trade(parcels[0], parcels[1]);
}

Bytes own_bytes(const Batch& batch, const Buffer& buffer, const Region& own) {
  Bytes bytes(own.run_bytes * own.runs);
  if (!bytes.empty()) {
    batch.slab.team.post->stand_by([&] { batch.queue().read(buffer, own, bytes.data()); });
  }
  return bytes;
}

}  // namespace

void exchange_halos(const Batch& batch, const std::vector<Halo>& halos,
                    const std::function<void()>& meanwhile) {
  const auto do_meanwhile = [&] {
    if (meanwhile) {
      meanwhile();
    }
  };
  if (batch.slab.is_whole()) {
    do_meanwhile();
    return;
  }
  const auto fits_a_parcel = [&](const Halo& halo) {
    return halo.rows * batch.region_of(halo.planes, 0, 0, {}).stride < Parcel::too_many_bytes;
  };
  if (!meanwhile && !batch.device.info().is_gpu && std::ranges::all_of(halos, fits_a_parcel)) {
    exchange_in_place(batch, halos);
    return;
  }
  Queue& queue = batch.queue();
  Post& post = *batch.slab.team.post;
  std::vector<std::pair<int, std::function<Bytes()>>> readings;
  for_each_message(batch, halos, true, [&](int other, const Buffer& buffer, const Region& region) {
    readings.emplace_back(other, queue.begin_read(buffer, region));
  });
  do_meanwhile();
  queue.flush();
  for (const auto& reading : readings) {
    Bytes bytes;
    post.stand_by([&] { bytes = reading.second(); });
    post.send(reading.first, std::move(bytes));
  }
  for_each_message(batch, halos, false, [&](int other, const Buffer& buffer, const Region& region) {
    queue.begin_write(buffer, region, post.receive(other));
  });
  post.flush();
}

void join_lists(const Batch& batch, const Buffer& buffer, const Region& own) {
  if (batch.slab.is_whole()) {
    return;
  }
  const auto parts = batch.slab.team.share(own_bytes(batch, buffer, own));
  Bytes lists;
  for (std::size_t list = 0; list < own.runs; ++list) {
    for (const Bytes& part : parts) {
      const std::size_t size = part.size() / own.runs;
      lists.insert(lists.end(), part.data() + list * size, part.data() + (list + 1) * size);
    }
  }
  batch.queue().write(buffer, lists);
}

RealArray joined_map(const Batch& batch, const Buffer& buffer, const Region& own, Precision precision) {
  if (batch.slab.is_whole()) {
    return read_reals(batch.queue(), buffer, own, precision);
  }
  Bytes map;
  for (Bytes& part : batch.slab.team.gather(own_bytes(batch, buffer, own))) {
    map.insert(map.end(), part.begin(), part.end());
    part = Bytes{};
  }
  return reals_from(map, precision);
}

}  // namespace swsim
