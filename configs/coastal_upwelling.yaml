title: Wind along a coast lifts the interface until it surfaces
# A northerly wind drives the upper layer away from the eastern coast. At first the interface rises there by
#   tau t H2 / (rho c D) exp(-distance / R),
# with the baroclinic wave speed c and R = c / f = 10.4 km. Once the upper layer is down to its minimum
# thickness, the clamp entrains lower water into it. docs/validation.md has the measured values.

grid: {nx: 160, ny: 3, dx: 1 km, dy: 5 km, f0: 1.0e-4} # nothing varies along y

bathymetry:
  depth: 200 m

layers:
  upper_thickness: 50 m
  density: [1025, 1028]
  min_thickness: 5 m

physics:
  viscosity: 10

boundaries:
  south: periodic
  north: periodic

forcing:
  tau_y: -0.05
  ramp: 17.45 h # one inertial period, which excites no inertial oscillation

time:
  duration: 20 days

output:
  every: 6 h
  variables: [eta2, h1, eta1, u1, v1, u2, v2]
