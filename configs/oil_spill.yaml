title: Where a spill off the Mississippi Delta may drift, with the wind uncertain
# The wind is made up: a south-easterly that veers to south. The currents are those that it drives, with no Loop
# Current, river or tide, so this shows the method and is no forecast. docs/guide/drift-forecast.md goes through it.

parameters:
  speed: 9 m/s
  from: 135 # the wind's first direction, in degrees from north
  veer: 10 # degrees a day

grid:
  lon: [-92, -85]
  lat: [26.5, 31]
  resolution: 1/12

bathymetry:
  elevation: {file: ../data/etopo5_gulf_of_mexico.nc}
  min_depth: 5 m

layers:
  upper_thickness: 50 m
  density: [1023, 1027]

physics:
  viscosity: 200
  quadratic_drag: 0.0025

forcing:
  wind_u: -speed * sin((from + veer * t / 86400) * pi / 180)
  wind_v: -speed * cos((from + veer * t / 86400) * pi / 180)
  ramp: 12 h

drifters:
  spill:
    at: [-88.4, 29]
    radius: 2 km
    count: 1000
    start: 12 h # once the wind has its full strength
    duration: 1 day
    windage: 0.03
    diffusivity: 20 # for the eddies that are smaller than a cell

time:
  duration: 6 days

output:
  every: 12 h
  drifters_every: 2 h
  variables: [eta1, u1, v1, drifter_passage, drifter_share]

ensemble:
  members: 16
  vary:
    parameters.speed: {uniform: [7, 11]}
    parameters.from: {normal: [135, 20]}
    parameters.veer: {normal: [10, 5]}
    drifters.spill.windage: {uniform: [0.02, 0.04]}
  quantiles: []
