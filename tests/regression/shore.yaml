# As plane.yaml, on a shore that floods and dries, with outcrops, every kind of drag, and a tide at two sides.
title: A stirred shore
grid: {lon: [0, 3.7], lat: [50, 52.9], resolution: 0.1}
bathymetry: {depth: 300 * (0.3 + sin(2.4 * lon + 0.3) * cos(3.1 * lat + 0.2))^3}
layers: {upper_thickness: 40, density: [1024, 1029]}
physics:
  wet_dry: true
  max_flood_height: 20
  viscosity: 300
  smagorinsky: 0.2
  linear_drag: 1e-4
  quadratic_drag: 1e-3
  manning: 0.02 + 0.01 * (depth < 5)
  interface_drag: 1e-3
boundaries: {west: level, north: open, coast: no-slip, sponge_width: 3}
tides:
  constituents: [M2, K1]
  self_attraction: 0.05
  boundary:
    M2: {amplitude: 0.8, phase: 10 * lat, v_amplitude: 0.1, v_phase: 40}
    K1: {amplitude: 0.3, phase: 20 * lon}
initial:
  eta1: 0.6 * sin(3 * lon) * cos(2.2 * lat)
  eta2: 30 * cos(4.5 * lon + 0.1) * cos(2.6 * lat)
  u1: 0.3 * cos(2.5 * lat)
  v2: 0.05 * cos(5.5 * lon)
forcing:
  tau_x: 0.2 * sin(lat + t / 5000)
  cyclone: {profile: wind_radii, track: [[0, 0.5, 50.5, 35, 970 hPa, 40 km], [2 h, 1.5, 51.5, 40, 960 hPa, 50 km]]}
  ramp: 600
  interval: 340
smoothing: {every: 460, variables: [eta1, eta2, velocity]}
time: {duration: 2 h, step: 20}
output: {every: 2 h, variables: [eta1, eta2, u1, v1, u2, v2, vorticity1, pv2, tau_x, tau_y, pressure]}
