title: Observed winds spin up the North Atlantic's two gyres and its western boundary current
# The first year from rest, under the COADS monthly winds. The gyres are weaker than the real ones: monthly
# mean winds leave out the storms' stress, and the interface takes decades to adjust.
# docs/validation.md has the measured values. For a sharper boundary current, at eight times the cost, add
#   --set grid.resolution=0.5 --set physics.viscosity=4000

grid:
  lon: [-98, -2]
  lat: [8, 64]
  resolution: 1

bathymetry:
  elevation: {file: ../data/etopo20_north_atlantic.nc}
  min_depth: 50 m
  keep_lakes: false # drops the Pacific and the Mediterranean

layers:
  upper_thickness: 400 m
  density: [1025, 1028]

physics:
  viscosity: 1.5e4 # makes the boundary current, (viscosity / beta)^(1/3), a cell wide
  quadratic_drag: 0.0025

boundaries:
  south: open # the trades would draw up deep water along a wall
  sponge_width: 4

forcing:
  wind_u: {file: ../data/coads_north_atlantic.nc, variable: UWND, time: cycle}
  wind_v: {file: ../data/coads_north_atlantic.nc, variable: VWND, time: cycle}
  ramp: 10 days
  interval: 5 days

time:
  start: 2000-03-01
  duration: 360 days

output:
  every: 10 days
  variables: [eta1, eta2, u1, v1, speed1, hv1, hv2, tau_x, tau_y]
