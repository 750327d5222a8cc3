title: A step in the interface sheds waves and settles into a geostrophic jet
# Rossby's problem, as solved by Gill (1976). Under the waves, the step of height 2a relaxes to
#   eta2 = a sign(s) (1 - exp(-|s| / R)),
# where s is the distance from it and R = c / f is 10.4 km. docs/validation.md has the measured values.

parameters:
  a: 0.2 m # low enough to stay linear
  c: 1.036 # the baroclinic wave speed, m/s

grid: {nx: 320, ny: 3, dx: 1 km, dy: 5 km, f0: 1.0e-4} # nothing varies along y

bathymetry:
  depth: 200 m

layers:
  upper_thickness: 50 m
  density: [1025, 1028]

boundaries:
  south: periodic
  north: periodic

initial:
  eta2: a * sign(x - Lx/2)
  eta1: -a * sign(x - Lx/2) * c^2 / (9.81 * 50) # so that no barotropic wave sets out

time:
  duration: 6 days

output:
  every: 30 min # shorter than the fastest internal wave, so that a mean over records removes them all
  variables: [eta2, eta1, v1, v2]
