title: Fixed coasts on a torus, tall enough that its slabs step their interiors while halos travel
grid: {nx: 21, ny: 840, dx: 10 km, f0: 1e-4}
bathymetry: {depth: 400 * (0.7 + sin(2 * pi * x / Lx) * cos(14 * pi * y / Ly)), min_depth: 100}
layers: {upper_thickness: 60}
boundaries: {west: periodic, east: periodic, south: periodic, north: periodic}
physics: {viscosity: 500, quadratic_drag: 2e-3}
initial: {eta1: 0.2 * sin(40 * pi * y / Ly), v1: 0.5}
forcing: {tau_x: {file: wind.nc, variable: tau_x}, pressure: 300 * cos(8 * pi * y / Ly + t / 4000)}
smoothing: {every: 3 h}
drifters:
  seam: {at: [50 km, 10 km], radius: 60 km, count: 100, diffusivity: 20000}
time: {duration: 14 h, scheme: leapfrog}
output:
  every: 5 h
  variables: [eta1, hv2, pv1, streamfunction, arrival_time, drifter_passage]
  stations: {seam: [50 km, 1 km], middle: [50 km, 4800 km]}
  sections: {along: [[50 km, 0], [70 km, 8400 km]]}
  means: {every: 6 h, variables: [streamfunction, hv1]}
  harmonics: {constituents: [M2], variables: [eta1], after: 0}
