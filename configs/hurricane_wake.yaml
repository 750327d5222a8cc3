title: A hurricane leaves a wake of inertial waves, strongest to the right of its track
# Geisler (1970): behind a storm that moves at U, faster than the baroclinic wave speed c, the interface
# oscillates with the wavelength 2 pi sqrt(U^2 - c^2) / f. On the right the wind turns with the inertial
# current, and so drives it harder; with --set grid.f0=-7e-5 the sides change over.
# docs/validation.md has the measured values.

grid: {nx: 208, ny: 72, dx: 12.5 km, f0: 7.0e-5}

bathymetry:
  depth: 1000 m

layers:
  upper_thickness: 100 m
  density: [1023, 1027]

physics:
  viscosity: 200
  quadratic_drag: 0.0025

mixing:
  richardson: 0 # the theory is of layers that do not mix

boundaries:
  west: open
  east: open
  south: periodic
  north: periodic

forcing:
  ramp: 12 h
  cyclone:
    track: # due east at 5 m/s
      # time, x, y, maximum wind, central pressure, radius of maximum wind
      - [0 h, 100 km, 450 km, 35 m/s, 975 hPa, 50 km]
      - [125 h, 2350 km, 450 km, 35 m/s, 975 hPa, 50 km]

time:
  duration: 120 h

output:
  every: 6 h
  variables: [eta2, eta1, u1, v1, speed1, tau_x, tau_y]
