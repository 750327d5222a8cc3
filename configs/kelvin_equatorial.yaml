title: An equatorial Kelvin wave carries a deepened thermocline east across the Pacific
# The change of sign of f traps the wave at the equator, as a coast would. It travels at the baroclinic wave
# speed c, and falls off as exp(-beta y^2 / 2c). docs/validation.md has the measured values.

parameters:
  a: -0.5 m # low enough to stay linear
  c: 2.625 # m/s
  trap: 4.307 # sqrt(2 c / beta), in degrees
  lon0: 180
  width: 8 # degrees

grid:
  lon: [160, 240]
  lat: [-12, 12]
  resolution: 0.5

bathymetry:
  depth: 4000 m

layers:
  upper_thickness: 150 m
  density: [1023, 1028]

initial: # the layers carry opposite transports, and the surface bulges slightly over the trough
  eta2: a * exp(-((lon - lon0) / width)^2 - (lat / trap)^2)
  eta1: -a * exp(-((lon - lon0) / width)^2 - (lat / trap)^2) * c^2 / (9.81 * 150)
  u1: -a * exp(-((lon - lon0) / width)^2 - (lat / trap)^2) * c / 150
  u2: a * exp(-((lon - lon0) / width)^2 - (lat / trap)^2) * c / 3850

time:
  duration: 20 days

output:
  every: 1 day
  variables: [eta2, eta1, u1, v1]
