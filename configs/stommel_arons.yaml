title: Water sinks in a corner and rises everywhere else, so the abyss flows towards the pole
# Stommel and Arons (1960): away from the sides, the lower layer carries f w / beta northward, where w is the
# upwelling. A western boundary current closes the circuit. docs/validation.md has the measured values.

parameters:
  sinking: 5.0e6 # m3/s
  corner: 240 km

grid: {nx: 24, ny: 24, dx: 80 km, f0: 5.0e-5, beta: 2.0e-11}

bathymetry:
  depth: 2000 m

layers:
  upper_thickness: 800 m
  density: [1020, 1030]

physics:
  viscosity: 2.0e4

boundaries:
  coast: no-slip

mixing:
  velocity: "sinking / (Lx * Ly) - (x < corner && y > Ly - corner ? sinking / corner^2 : 0)"

time:
  duration: 500 days
  scheme: split

output:
  every: 50 days
  variables: [eta2, u2, v2, hv1, hv2]
