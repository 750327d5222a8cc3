title: An internal Kelvin wave creeps along a coast, trapped within a deformation radius
# The sea is that of kelvin_surface.yaml. This wave travels at the baroclinic speed c, about sqrt(g' H1 H2 / D).
# docs/validation.md has the measured values.

parameters:
  a: 0.05 m # low enough to stay linear
  c: 1.036 # m/s
  R: 10.36 km # c / f
  x0: 70 km
  width: 25 km

grid: {nx: 160, ny: 32, dx: 2 km, f0: 1.0e-4}

bathymetry:
  depth: 200 m

layers:
  upper_thickness: 50 m
  density: [1025, 1028]

initial: # the layers carry opposite transports, and the surface dips slightly over the crest
  eta2: a * exp(-((x - x0) / width)^2 - y / R)
  eta1: -a * exp(-((x - x0) / width)^2 - y / R) * c^2 / (9.81 * 50)
  u1: -a * exp(-((x - x0) / width)^2 - y / R) * c / 50
  u2: a * exp(-((x - x0) / width)^2 - y / R) * c / 150

time:
  duration: 48 h

output:
  every: 3 h
  variables: [eta2, eta1, u1, v1, u2, v2]
