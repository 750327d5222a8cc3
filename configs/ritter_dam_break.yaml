title: A dam breaks onto dry ground
# Without friction the front runs at 2 sqrt(g h), and the surface behind it is a parabola (Ritter 1892).

grid: {nx: 800, ny: 3, dx: 1.25 m, dy: 1 km, origin: [-500 m, 0]} # nothing varies along y

bathymetry:
  depth: 0 m

physics:
  wet_dry: true
  dry_thickness: 0.01 mm

initial:
  eta1: "x < 0 ? 1 : 0"

time:
  duration: 60 s

output:
  variables: [water_depth, u1]
