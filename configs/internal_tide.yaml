title: The tide crosses a ridge, which radiates an internal tide
# An M2 tide enters from the west and leaves in the east. The waves that it raises on the interface are
#   2 pi c / sqrt(omega^2 - f^2)
# long, with the baroclinic wave speed c. docs/validation.md has the measured values.

parameters:
  a: 0.5 m # the tide's amplitude
  omega: 2*pi / 44712
  f: 7.0e-5
  k: sqrt((2*pi / 44712)^2 - 7.0e-5^2) / sqrt(9.81 * 2000) # the tide's wavenumber
  D: 2000 m

grid: {nx: 256, ny: 3, dx: 4 km, f0: 7.0e-5} # nothing varies along y

bathymetry:
  depth: D - 1000 * exp(-((x - Lx/2) / 20e3)^2)

layers:
  upper_thickness: 200 m
  density: [1025, 1028]

boundaries:
  west: open
  east: open
  south: periodic
  north: periodic
  outside: # a Poincaré wave, in which the whole column moves as one
    eta1: a * cos(k*x - omega*t)
    eta2: a * cos(k*x - omega*t) * (D - 200) / D
    u1: a * cos(k*x - omega*t) * omega / (k*D)
    u2: a * cos(k*x - omega*t) * omega / (k*D)
    v1: a * sin(k*x - omega*t) * f / (k*D)
    v2: a * sin(k*x - omega*t) * f / (k*D)

forcing:
  ramp: 24.84 h

time:
  duration: 149.04 h # 12 tides

output:
  every: 1.035 h # 12 a tide
  variables: [eta2, eta1, u1, u2]
