title: A dam breaks onto shallow water, and drives a bore through it
# The water behind the dam is ten times as deep as that ahead. Stoker (1957) gives the exact solution.

grid: {nx: 800, ny: 3, dx: 1.25 m, dy: 1 km, origin: [-500 m, 0]} # nothing varies along y

bathymetry:
  depth: 0.1 m

physics:
  wet_dry: true
  dry_thickness: 0.01 mm

initial:
  eta1: "x < 0 ? 0.9 : 0"

time:
  duration: 60 s

output:
  variables: [water_depth, u1]
