title: Stommel's gyre, where the change of f with latitude crowds the flow against the west
# Stommel (1948): one layer, a flat bed and linear drag r. The boundary current is r / (beta D) = 62.5 km
# wide, and the flow settles over D / r = 9 days. docs/validation.md has the measured values.

parameters:
  tau0: 0.01 # N/m2; a light wind keeps the flow linear

grid: {nx: 64, ny: 64, dx: 20 km, f0: 7.0e-5, beta: 2.0e-11}

bathymetry:
  depth: 400 m

layers:
  upper_thickness: 400 m # reaches the bed, so there is one layer

physics:
  linear_drag: 5.0e-4

forcing:
  tau_x: -tau0 * cos(pi * y / Ly)

time:
  duration: 60 days

output:
  every: 5 days
  diagnostics_every: 1 day
  variables: [eta1, u1, v1, hv1]
