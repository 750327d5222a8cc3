title: Dense water spills over a sill, under a light inflow, as at Gibraltar
# Once the flow is steady, each layer carries the same transport all along the strait.

grid: {nx: 200, ny: 3, dx: 1 km, dy: 100 km} # nothing varies along y

bathymetry:
  depth: 800 - 520 * exp(-((x - Lx/2) / 12e3)^2)

layers:
  upper_thickness: 150 m
  density: [1027, 1029]

physics:
  wet_dry: true
  viscosity: 100
  quadratic_drag: 0.003

boundaries:
  south: periodic
  north: periodic
  west: open
  east: open
  outside:
    eta1: "x < Lx/2 ? 0.15 : -0.15"
    eta2: "x < Lx/2 ? -450 : 120"

initial:
  eta2: "x < Lx/2 ? -450 : 120"

time:
  duration: 5 days

output:
  every: 6 h
  variables: [eta1, eta2, h1, h2, u1, u2, hu1, hu2]
