title: The Moon raises the M2 tide in the world ocean
# Nothing drives it but the potential. docs/guide/tides.md has its errors at island gauges.

grid:
  lon: [-180, 180]
  lat: [-80, 80]
  resolution: 1/3

bathymetry:
  elevation: {file: ../data/etopo20_world.nc}
  min_depth: 20 m # the tide must not dry a cell

physics:
  quadratic_drag: 0.0025
  roughness_drag: 5e-3 * (depth > 200) # for the internal tides that the grid cannot hold
  viscosity: 1000

tides:
  constituents: [M2]

time:
  duration: 14 days

output:
  every: 1 day
  variables: [eta1]
  harmonics: {after: 12 days}
