title: All that format 2 adds to a checkpoint
# The files beside this one hold its first 14 hours.
grid: {nx: 12, ny: 6, dx: 5 km, f0: 1e-4}
bathymetry: {depth: 50 - x / 1000 + 2 * sin(y / 7e3)}
layers: {upper_thickness: 20}
physics: {wet_dry: true, manning: 0.025, interface_drag: 1 mm/s}
boundaries: {west: level}
tides: {constituents: [M2], boundary: {M2: {amplitude: 1, phase: 30}}}
forcing: {wind_u: 10, wind_v: 5, ramp: 3 h}
drifters: {float: {at: [20 km, 15 km], count: 4, diffusivity: 10}}
time: {duration: 16 h, scheme: split, step: 120 s}
output:
  every: 4 h
  variables: [eta1, eta2, eta1_max, speed1_max, flood_depth_max, arrival_time]
  stations: {Pier: [42 km, 12 km]}
  means: {every: 5 h, variables: [eta1, eke1]}
  harmonics: {after: 1 h}
