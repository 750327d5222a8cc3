title: Westerlies and trade winds spin up two gyres and a western boundary current
# The two boundary currents meet, and leave the coast as an eastward jet between the gyres.

parameters:
  tau0: 0.1 # N/m2

grid:
  nx: 80
  ny: 100
  dx: 15 km
  f0: 7.0e-5
  beta: 2.0e-11

bathymetry:
  depth: 2000 m

layers:
  upper_thickness: 500 m
  density: [1025, 1028]

physics:
  viscosity: 400 # makes the boundary layer, (viscosity / beta)^(1/3), about two cells wide
  linear_drag: 4.0e-4

boundaries:
  coast: no-slip

forcing:
  tau_x: -tau0 * cos(2*pi*y/Ly)
  ramp: 10 days

time:
  duration: 240 days
  scheme: split
  max_speed: 2 m/s

output:
  every: 10 days
  diagnostics_every: 1 day
  variables: [eta1, eta2, u1, v1, speed1, vorticity1]
