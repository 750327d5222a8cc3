title: Wind along a beach draws the upper layer offshore, and leaves the lower one bare
# The front moves out with the Ekman transport. No water passes between the layers.

grid: {nx: 100, ny: 3, dx: 2 km, dy: 100 km, f0: 1.0e-4} # nothing varies along y

bathymetry:
  depth: min((x - 8e3) * 4e-3, 200)

layers:
  upper_thickness: 30 m
  density: [1025, 1027]

physics:
  wet_dry: true
  viscosity: 10
  quadratic_drag: 0.0025

boundaries:
  south: periodic
  north: periodic

forcing:
  tau_y: 0.1
  ramp: 1 day

time:
  duration: 20 days

output:
  every: 1 day
  variables: [eta1, eta2, h1, h2, v1, v2]
