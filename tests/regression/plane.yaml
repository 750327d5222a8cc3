# Every term is at work here. The bed has islands, shelves with one layer and basins with two, and the interface
# starts so steep that the minimum-thickness clamp acts. The files in stored/ depend on each number below.
title: A stirred ocean on the plane
grid: {nx: 37, ny: 29, dx: 5 km, dy: 4 km, f0: 1e-4, beta: 4e-10}
bathymetry: {depth: 200 + 260 * sin(x / 21e3 + 0.3) * cos(y / 13e3 + 0.2), min_depth: 20}
layers: {upper_thickness: 40, density: [1024, 1029], min_thickness: 10}
physics: {viscosity: 300, linear_drag: 1e-3, quadratic_drag: 2.5e-3, interface_drag: 1e-3}
boundaries: {coast: no-slip, sponge_width: 3}
initial:
  eta1: 0.4 * sin(x / 17e3) * cos(y / 23e3)
  eta2: 34 * cos(x / 11e3 + 0.1) * cos(y / 19e3)
  u1: 0.6 * cos(y / 20e3)
  v1: 0.4 * sin(x / 25e3 + 2)
  u2: -0.1
  v2: 0.05 * cos(x / 9e3)
forcing:
  tau_x: 0.2 * sin(y / 30e3 + t / 500)
  wind_v: 12 * cos(x / 40e3)
  pressure: 300 * sin(x / 30e3 - t / 900)
  cyclone: {blend: none, profile: holland_gradient, track: [[0, 20e3, 30e3, 35, 970 hPa, 20 km], [1 h, 60e3, 50e3, 40, 960 hPa, 25 km]]}
  ramp: 200
  interval: 170
smoothing: {every: 230, variables: [eta1, eta2, velocity]}
time: {duration: 1 h, step: 10}
output: {every: 1 h, variables: [eta1, eta2, u1, v1, u2, v2, vorticity1, pv2, tau_x, tau_y, pressure]}
