# As plane.yaml, on a band around the pole, where the curvature terms are largest. It has each kind of side.
title: A stirred ocean on the sphere
grid: {lon: [0, 360], lat: [50, 80], resolution: 2.5}
bathymetry: {depth: 200 + 260 * sin(radians(5 * lon) + 0.3) * cos(lat / 4 + 0.2), min_depth: 20}
layers: {upper_thickness: 40, density: [1024, 1029], min_thickness: 10}
physics: {viscosity: 2e4, linear_drag: 1e-4, quadratic_drag: 2.5e-4, interface_drag: 1e-4}
boundaries:
  west: periodic
  east: periodic
  south: open
  sponge_width: 3
  outside: {eta1: 0.3 * sin(t / 6000), u1: 0.1, v2: 0.05 * cos(t / 6000)}
initial:
  eta1: 0.4 * sin(radians(6 * lon)) * cos(lat / 7)
  eta2: 34 * cos(radians(9 * lon) + 0.1) * cos(lat / 6)
  u1: 0.6 * cos(lat / 6)
  v1: 0.4 * sin(radians(4 * lon) + 2)
  u2: -0.1
  v2: 0.05 * cos(radians(11 * lon))
  balance: geostrophic
forcing:
  tau_x: 0.2 * sin(lat / 9 + t / 10000)
  cyclone: {profile: holland_gradient, track: [[0, 10, 62, 30, 970 hPa, 400 km], [20 h, 25, 68, 35, 960 hPa, 500 km]]}
  ramp: 4000
  interval: 3400
smoothing: {every: 4600, variables: [eta1, eta2, velocity]}
time: {duration: 20 h, step: 200}
output: {every: 20 h, variables: [eta1, eta2, u1, v1, u2, v2, vorticity1, pv2, tau_x, tau_y, pressure]}
