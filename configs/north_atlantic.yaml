title: Observed winds spin up the North Atlantic's two gyres and the Gulf Stream
# Ten years from rest under the COADS monthly winds, of which Rossby waves need five to cross the subtropics.
# That takes half a minute on a GPU and half an hour on two cores. docs/validation.md has the transports.

grid:
  lon: [-98, -2]
  lat: [8, 64]
  resolution: 1/3

bathymetry:
  elevation: {file: ../data/etopo20_north_atlantic.nc}
  min_depth: 50 m
  keep_edge_seas: false # drops the Pacific and the Mediterranean

layers:
  upper_thickness: 400 m
  density: [1025, 1028]

physics:
  wet_dry: true # the interface moves up and down the continental slopes
  viscosity: 1000 # makes the boundary current, (viscosity / beta)^(1/3), a cell wide
  quadratic_drag: 0.0025

boundaries:
  south: open # the trades would draw up deep water along a wall
  sponge_width: 8

forcing:
  wind_u: {file: ../data/coads_north_atlantic.nc, variable: UWND, time: cycle}
  wind_v: {file: ../data/coads_north_atlantic.nc, variable: VWND, time: cycle}
  ramp: 10 days
  interval: 2 days

time:
  start: 2000-03-01
  duration: 10 years
  scheme: split
  max_speed: 2 m/s

output:
  every: 73 days
  variables: [eta1, eta2, u1, v1, speed1, hv1, hv2, tau_x, tau_y]
  means: {every: 1 year, variables: [eta2, u1, v1, speed1, hu1, hv1, streamfunction]}
