title: A pool with a tilted, flat surface circles in a bowl, and its shore moves with it
# An exact solution without friction (Thacker 1981), run for three periods of 2 pi a / sqrt(2 g h0).

parameters:
  h0: 1 # the depth in the middle, m
  a: 3000 # the pool's radius, m
  reach: 1500 # how far its centre lies from the bowl's, m

grid: {nx: 100, ny: 100, dx: 120 m, origin: [-6 km, -6 km]}

bathymetry:
  depth: h0 * (1 - (x^2 + y^2) / a^2)

physics:
  wet_dry: true
  dry_thickness: 0.1 mm

initial:
  eta1: h0 * reach * (2 * x - reach) / a^2
  v1: reach * sqrt(2 * 9.81 * h0) / a

time:
  duration: 12766.5 s
  max_speed: 4.4 m/s # twice the pool's own speed

output:
  every: 531.9375 s
  variables: [water_depth, eta1, u1, v1]
