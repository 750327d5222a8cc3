title: A still sea among islands stays exactly still
# The bed rises through the interface and then through the surface, so each layer has a shore that could move.
# There is no friction to hide a false current. Add --set forcing.tau_x=0.5 to see the shores flood.

grid: {lon: [0, 4.8], lat: [20, 24.8], resolution: 0.2}

bathymetry:
  depth: min(60 * sinh(0.7 + 3 * sin(2.3 * lon) * cos(3.1 * lat) + 1.5 * sin(7 * lon + 5 * lat)), 5000)

layers:
  upper_thickness: 60 m
  density: [1025, 1027]

physics:
  wet_dry: true

time:
  duration: 5 days

output:
  variables: [eta1, eta2, h1, h2, speed1, speed2]
