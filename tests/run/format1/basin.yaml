# The files beside this one are the first half hour of this run, in format 1. Never write them anew: every later
# version must read them and resume from them.
title: Every kind of side, and all that a checkpoint must remember
grid: {nx: 16, ny: 12, dx: 10 km, f0: 1e-4}
bathymetry:
  depth: "x < 30e3 && y < 30e3 ? 0 : x > 130e3 ? 40 : 400"
layers: {upper_thickness: 100 m, density: [1020, 1028]}
physics: {viscosity: 100, quadratic_drag: 0.0025}
boundaries:
  west: periodic
  east: periodic
  north: open
  sponge_width: 3
  outside: {eta1: 0.1 * sin(t / 2000), v1: -0.015 * sin(t / 2000)}
initial: # the interface starts at its highest, so that water is entrained
  eta2: min(89.99, 120 * exp(-((x - 70e3)^2 + (y - 50e3)^2) / 30e3^2))
forcing:
  tau_x: 0.2 * sin(t / 3000 + y / Ly)
  cyclone:
    track:
      - [0 h, 50 km, 50 km, 70 kt, 970 hPa, 30 km]
      - [6 h, 110 km, 70 km, 80 kt, 960 hPa, 30 km]
  ramp: 45 min
  interval: 7 min
smoothing: {every: 13 min}
time: {duration: 2 h, step: 40 s}
output:
  every: 20 min
  diagnostics_every: 10 min
  checkpoint_every: 25 min
  variables: [eta1, eta2, h1, h2, u1, v1, u2, v2, speed1, speed2, vorticity1, vorticity2, pv1, pv2,
              tau_x, tau_y, pressure, eta1_max, hu1, hu2, hv1, hv2]
  stations: {Deep: [75 km, 45 km], Écueil: [145 km, 25 km]}
