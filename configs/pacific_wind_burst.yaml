title: A westerly wind burst sends a Kelvin wave of warm water across the Pacific
# A sea of one and a half layers: the warm water moves, and the abyss under it is infinitely deep and at rest. The
# wave deepens the thermocline off Peru two months later, as at the start of an El Niño.
# docs/guide/mixing.md goes through it.

parameters:
  tau0: 0.1 # N/m2

grid:
  lon: [120, 290]
  lat: [-25, 25]
  resolution: 1

bathymetry: # gives only the coasts
  elevation: {file: ../data/etopo20_world.nc}

layers:
  reduced_gravity: true
  upper_thickness: 150 m
  density: [1023, 1028]

physics:
  viscosity: 2000

forcing:
  tau_x: tau0 * exp(-((lon - 165) / 12)^2 - (lat / 5)^2 - ((t / 86400 - 10) / 5)^2)

time:
  duration: 120 days

output:
  every: 5 days
  stations: {Galapagos: [-92, 0]}
