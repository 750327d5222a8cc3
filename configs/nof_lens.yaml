title: A lens of dense water drifts along a slope, instead of sliding down it
# Whatever its shape, it keeps the shallows on its right, at the speed g' slope / f (Nof 1983).

parameters:
  slope: 2.0e-4
  drift: -0.19426 # m/s
  spin: -1.9243e-5 # the lens's own rotation in balance, 1/s

grid: {nx: 48, ny: 48, dx: 4 km, f0: 1.0e-4, origin: [-96 km, -96 km]}

bathymetry:
  depth: 2000 - slope * y

layers:
  upper_thickness: 2100 m # below the bed, so the sea at rest has no lower layer
  density: [1000, 1010]

physics:
  wet_dry: true
  dry_thickness: 1 mm

boundaries:
  west: periodic
  east: periodic

initial:
  eta2: 2100 - depth + 20 * (1 - (x^2 + y^2) / 50e3^2) # under the bed outside the lens
  u2: drift - spin * y
  v2: spin * x

time:
  duration: 2 days

output:
  every: 4 h
  variables: [h2, u2, v2]
