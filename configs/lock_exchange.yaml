title: Dense and light water, side by side, slide under and over each other
# The exact hydrostatic solution is a straight interface, with a flux of D sqrt(g' D) / 4 each way. Its tips run
# at sqrt(g' D), which is twice as fast as a front in a laboratory.

grid: {nx: 512, ny: 3, dx: 125 m, dy: 100 km, origin: [-32 km, 0]} # nothing varies along y

bathymetry:
  depth: 20 m

layers:
  upper_thickness: 10 m
  density: [1025, 1030]

physics:
  wet_dry: true
  dry_thickness: 1 mm

initial:
  eta1: "x < 0 ? 0 : 0.0485" # the light side stands higher, so that no surface wave sets off
  eta2: "x < 0 ? 10 : -10"

time:
  duration: 7 h
  max_speed: 2 m/s

output:
  every: 30 min
  variables: [eta1, eta2, h1, h2, u1, u2]
