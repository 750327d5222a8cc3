title: A steady zonal flow round the globe stays as it is, to second order in the grid spacing
# Case 2 of Williamson et al. (1992), between walls at 60 degrees, with both layers turning as a solid body.
# It solves the full equations, so any change is the scheme's error, which falls fourfold with
# --set grid.resolution=1.875. docs/validation.md has the measured values.

parameters:
  u0: 2*pi * 6.371e6 / (12 * 86400) # once round in 12 days
  rim_speed: 6.371e6 * 7.292115e-5 # of the Earth at the equator

grid:
  lon: [0, 360]
  lat: [-60, 60]
  resolution: 3.75

bathymetry:
  depth: 3000 m

layers:
  upper_thickness: 1000 m

boundaries:
  west: periodic
  east: periodic

initial:
  u1: u0 * cos(radians(lat))
  u2: u0 * cos(radians(lat))
  eta1: -(rim_speed + u0/2) * u0 * sin(radians(lat))^2 / 9.81
  eta2: -(rim_speed + u0/2) * u0 * sin(radians(lat))^2 / 9.81

time:
  duration: 5 days
  cfl: 0.6 # the step limit leaves out currents, and this one has a fifth of the barotropic wave speed

output:
  every: 3 h
  variables: [eta1, eta2, u1, v1]
