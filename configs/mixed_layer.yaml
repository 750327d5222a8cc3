title: A steady wind deepens the mixed layer into an evenly stratified sea
# Pollard, Rhines and Thompson (1973): the layer stays at its critical Richardson number, and so deepens until the
# inertial current peaks, to u* (8 Ri / (N f)^2)^(1/4). docs/validation.md has the measured values.

grid: {nx: 16, ny: 3, dx: 1000 km, f0: 1.0e-4} # nothing varies in the plane

bathymetry:
  depth: 4000 m

layers:
  upper_thickness: 2 m
  density: [1025, 1027]

physics:
  stress_depth: 1 m

boundaries: {west: periodic, east: periodic, south: periodic, north: periodic}

forcing:
  tau_x: 0.2

mixing:
  richardson: 0.8
  every: 10 min

tracers:
  temperature: # N is 0.01/s, from the surface down
    initial: {upper: 19.95, lower: 19.9}
    units: degC
    lapse: 0.05
    buoyancy: 0.002

time:
  duration: 18 h
  step: 1 min

output:
  every: 30 min
  variables: [h1, temperature1, temperature2, u1, v1]
