title: The jet between two gyres meanders and sheds eddies
# The cells are a quarter of the deformation radius, and the viscosity is low enough for the jet to be unstable.
# docs/guide/eddying-gyre.md goes on from this spin-up to means and eddy energy.

parameters:
  tau0: 0.1 # N/m2

grid:
  nx: 128
  ny: 160
  dx: 12.5 km
  f0: 7.0e-5
  beta: 2.0e-11

bathymetry:
  depth: 4000 m

layers:
  upper_thickness: 700 m
  density: [1025, 1027]

physics:
  viscosity: 150
  linear_drag: 4.0e-4

boundaries:
  coast: no-slip

forcing:
  tau_x: -tau0 * cos(2*pi*y/Ly)
  ramp: 30 days

time:
  duration: 1800 days
  scheme: split
  max_speed: 2 m/s

output:
  every: 30 days
  diagnostics_every: 5 days
  variables: [eta1, eta2, vorticity1, streamfunction]
