title: A surface Kelvin wave runs along a coast at the speed of a long gravity wave
# The wave keeps the southern coast on its right. It travels at the barotropic speed c, the faster root of
#   c^4 - g D c^2 + g g' H1 H2 = 0,
# and falls off seaward as exp(-f y / c). docs/validation.md has the measured values.
# The grid is too coarse for baroclinic waves, and swsim warns of that, but this case has none.

parameters:
  a: 0.05 m # low enough to stay linear
  c: 44.28 # m/s
  R: 442.8 km # c / f
  x0: 1500 km
  width: 500 km

grid: {nx: 256, ny: 80, dx: 25 km, f0: 1.0e-4}

bathymetry:
  depth: 200 m

layers:
  upper_thickness: 50 m
  density: [1025, 1028]

initial: # the whole column moves as one, so the interface rises by H2 / D of the surface
  eta1: a * exp(-((x - x0) / width)^2 - y / R)
  eta2: a * exp(-((x - x0) / width)^2 - y / R) * 150 / 200
  u1: a * exp(-((x - x0) / width)^2 - y / R) * c / 200
  u2: a * exp(-((x - x0) / width)^2 - y / R) * c / 200

time:
  duration: 20 h

output:
  every: 1 h
